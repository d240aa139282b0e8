// How many of the text's figures are in the Sources that it cites, and the ones that are not.
import { useContext } from 'react'
import type { FigureCoverage } from '../../../index.js'
import { useCopy } from '../copy/index.js'
import { Badge, Disclosure } from '../parts.js'
import { SourcesContext } from './citation.js'
import { Fact } from './frame.js'
import { withNumbers } from './marks.js'

export function Figures({ coverage: { found, total, open } }: { coverage: FigureCoverage }) {
  const copy = useCopy().figures
  const sources = useContext(SourcesContext)
  if (open.length === 0) return <Fact title={copy.title} gist={copy.gist(found, total)} />
  const isContradicted = open.some(({ status }) => status === 'contradicted')
  const gist = (
    <>
      {copy.gist(found, total)} <Badge tone={isContradicted ? 'bad' : 'warn'}>{copy.open(total - found)}</Badge>
    </>
  )
  return (
    <Disclosure title={copy.title} gist={gist} startsOpen={isContradicted}>
      <ul className="raven-list">
        {open.map(({ text, figure, status, passage }, at) => (
          <li key={at}>
            <strong>{figure}</strong>{' '}
            <Badge tone={status === 'contradicted' ? 'bad' : 'warn'}>{copy.status[status]}</Badge>
            <div dir="auto">{withNumbers(text, sources)}</div>
            {passage && (
              <span className="raven-quote" dir="auto">
                {passage}
              </span>
            )}
          </li>
        ))}
      </ul>
    </Disclosure>
  )
}
