import assert from 'node:assert/strict'
import { htmlToText, matchExcerpts } from '../index.js'

/** One verdict, after checking that its position slices to its passage and that the passage is found when quoted. */
export async function judge(kind, content, excerpt, truncated) {
  const [[verdict]] = await matchExcerpts([{ kind, content, truncated, excerpts: [excerpt] }])
  const place = verdict.status === 'found' ? verdict : verdict.nearest
  if (place) {
    const text = kind === 'html' ? await htmlToText(content) : content
    assert.equal(text.slice(place.start, place.end), place.passage)
    const [[again]] = await matchExcerpts([{ kind, content, excerpts: [place.passage] }])
    assert.equal(again.status, 'found', place.passage)
  }
  return verdict
}
