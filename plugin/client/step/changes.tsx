// What changed since the Checkpoint before.
import { useContext } from 'react'
import type { LineChange } from '../../../index.js'
import { useCopy } from '../copy/index.js'
import { Disclosure } from '../parts.js'
import { SourcesContext } from './citation.js'
import { compare, type Run, Runs } from './difference.js'
import { Fact } from './frame.js'
import { withNumbers } from './marks.js'

/** Beyond this, a change is shown as its old and new lines, with no comparison of words. */
const MAX_COMPARED_CHARS = 4000
/** The share of the shorter text that must survive for a change to read as an edit. */
const MIN_KEPT = 0.5

type Hunk = { before: string[]; after: string[] }

const written = (lines: string[]) => lines.filter((line) => line.trim() !== '')

export function Changes({ changes, markdown }: { changes: LineChange[]; markdown: string }) {
  const copy = useCopy().changes
  const lines = markdown.split('\n')
  const hunks = changes
    .map(({ line, added, removed = '' }) => ({
      before: written(removed.split('\n')),
      after: written(lines.slice(line, line + added)),
    }))
    .filter(({ before, after }) => before.length + after.length > 0)
  if (hunks.length === 0) return <Fact title={copy.title} gist={changes.length > 0 ? copy.spacing : copy.none} />
  const total = (side: keyof Hunk) => hunks.reduce((sum, hunk) => sum + hunk[side].length, 0)
  return (
    <Disclosure title={copy.title} gist={copy.gist(total('after'), total('before'))}>
      <ul className="raven-list raven-changes">
        {hunks.map((hunk, at) => (
          <Change key={at} hunk={hunk} />
        ))}
      </ul>
    </Disclosure>
  )
}

function Change({ hunk }: { hunk: Hunk }) {
  const sources = useContext(SourcesContext)
  const before = withNumbers(hunk.before.join('\n'), sources)
  const after = withNumbers(hunk.after.join('\n'), sources)
  const runs = asEdit(before, after)
  return (
    <li dir="auto">
      {runs ? (
        <Runs runs={runs} />
      ) : (
        <>
          <div>{before && <del>{before}</del>}</div>
          <div>{after && <ins>{after}</ins>}</div>
        </>
      )}
    </li>
  )
}

function asEdit(before: string, after: string): Run[] | undefined {
  if (before.length + after.length > MAX_COMPARED_CHARS) return undefined
  const runs = compare(before, after)
  const kept = runs.reduce((sum, { text, side }) => sum + (side === 'both' ? text.length : 0), 0)
  return kept >= MIN_KEPT * Math.min(before.length, after.length) ? runs : undefined
}
