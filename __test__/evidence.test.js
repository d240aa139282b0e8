import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { htmlToText, matchExcerpts } from '../index.js'

const cases = readFileSync(new URL('cases/excerpts.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

async function judge(kind, content, excerpt, truncated) {
  return (await matchExcerpts([{ kind, content, truncated, excerpts: [excerpt] }]))[0][0]
}

for (const { kind, content, excerpt, truncated, expect } of cases) {
  test(`${JSON.stringify(excerpt)} is ${expect} in ${JSON.stringify(content)}`, async () => {
    const verdict = await judge(kind, content, excerpt, truncated)
    assert.equal(verdict.status, expect)
    const place = verdict.status === 'found' ? verdict : verdict.nearest
    if (!place) return
    const text = kind === 'html' ? await htmlToText(content) : content
    assert.equal(text.slice(place.start, place.end), place.passage)
    assert.equal((await judge(kind, content, place.passage)).status, 'found')
  })
}
