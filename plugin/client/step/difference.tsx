// Two texts, compared word by word.
import { diffArrays } from 'diff'

/** Texts that differ in more words than this are rewrites, and are quicker to compute and to read as wholes. */
const MAX_EDITS = 200

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' })

export interface Run {
  text: string
  side: 'both' | 'before' | 'after'
}

/** @param fold Words that it makes equal count as the same. */
export function compare(before: string, after: string, fold = (word: string) => word): Run[] {
  const wordsOf = (text: string) =>
    Array.from(segmenter.segment(text), ({ segment }) => ({ segment, key: fold(segment) }))
  const comparator = (left: { key: string }, right: { key: string }) => left.key === right.key
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS, comparator })
  if (!parts) return replaced(before, after)
  const runs: Run[] = []
  let pending = { before: '', after: '' }
  for (const [at, { value, added, removed }] of parts.entries()) {
    const text = value.map(({ segment }) => segment).join('')
    // A space between two changed words joins them, or a new phrase would read as confetti.
    const isGap = !added && !removed && text.trim() === '' && at > 0 && at < parts.length - 1
    if (removed || isGap) pending.before += text
    if (added || isGap) pending.after += text
    if (added || removed || isGap) continue
    runs.push(...replaced(pending.before, pending.after), { text, side: 'both' })
    pending = { before: '', after: '' }
  }
  return [...runs, ...replaced(pending.before, pending.after)]
}

function replaced(before: string, after: string): Run[] {
  const space = before.endsWith(' ') && after.endsWith(' ') ? ' ' : ''
  const runs: Run[] = [
    { text: before.slice(0, before.length - space.length), side: 'before' },
    { text: after.slice(0, after.length - space.length), side: 'after' },
    { text: space, side: 'both' },
  ]
  return runs.filter(({ text }) => text !== '')
}

export function Runs({ runs }: { runs: Run[] }) {
  return runs.map(({ text, side }, at) => {
    if (side === 'both') return text
    return side === 'before' ? <del key={at}>{text}</del> : <ins key={at}>{text}</ins>
  })
}
