// A text that was held back, with each misquote beside what its Source says.
import type { Misquote } from '../../../index.js'
import { useCopy } from '../copy/index.js'
import { Disclosure } from '../parts.js'
import { OpenLink, SourceTitle, Status } from './citation.js'
import { compare, type Run, Runs } from './difference.js'
import { Card } from './frame.js'

/** The rest wait behind a row, since a Checkpoint can have hundreds. */
const SHOWN_AT_ONCE = 3

export function Refused({ misquotes }: { misquotes: Misquote[] }) {
  const copy = useCopy().refused
  const comparisons = misquotes.map((misquote, at) => <Comparison key={at} misquote={misquote} />)
  const rest = comparisons.splice(SHOWN_AT_ONCE)
  return (
    <Card title={copy.title} summary={copy.summary(misquotes.length)} tone="warn">
      {comparisons}
      {rest.length > 0 && (
        <Disclosure title={copy.more} gist={rest.length}>
          {rest}
        </Disclosure>
      )}
    </Card>
  )
}

/** The check forgives these, so marking them would hide the word that is really wrong. */
function withoutTypography(word: string): string {
  return word
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑–—]/g, '-')
    .replace(/\s+/g, ' ')
}

function Comparison({ misquote }: { misquote: Misquote }) {
  const copy = useCopy().refused
  const { excerpt, nearest, detail } = misquote
  const runs = nearest === undefined ? undefined : compare(excerpt, nearest, withoutTypography)
  const without = (hidden: Run['side']) => runs && <Runs runs={runs.filter(({ side }) => side !== hidden)} />
  return (
    <div className="raven-misquote">
      <SourceTitle source={misquote} />
      <dl className="raven-columns">
        <div>
          <dt className="raven-label">{copy.quoted}</dt>
          <dd dir="auto">{without('after') ?? excerpt}</dd>
        </div>
        <div>
          <dt className="raven-label">{runs ? copy.nearest : copy.reason}</dt>
          <dd dir="auto">{without('before') ?? detail}</dd>
        </div>
      </dl>
      <span className="raven-source-facts">
        <Status status={misquote.status} /> <OpenLink link={misquote.link} />
      </span>
    </div>
  )
}
