// A Checkpoint or a Completion.
import { useMemo } from 'react'
import type { PublicationView } from '../../../index.js'
import { useCopy } from '../copy/index.js'
import { Disclosure } from '../parts.js'
import { Artifact } from './artifact.js'
import { Changes } from './changes.js'
import { SourcesContext } from './citation.js'
import { Claims } from './claims.js'
import { Figures } from './figures.js'
import { Card } from './frame.js'
import { Sources } from './sources.js'

export function Publication(props: { view: PublicationView; isFinal: boolean }) {
  const { view, isFinal } = props
  const copy = useCopy()
  const sources = useMemo(() => new Map(view.sources.map((source) => [source.sourceId, source])), [view])
  const hasLimits = view.limitations.length > 0 || view.claims.some(({ disposition }) => disposition === 'deferred')
  const ending = hasLimits ? copy.completedWithLimits : copy.completed
  return (
    <SourcesContext.Provider value={sources}>
      <Card
        title={isFinal ? ending : copy.checkpoint(view.ordinal)}
        summary={view.summary}
        tone={isFinal ? (hasLimits ? 'warn' : 'good') : 'accent'}
      >
        <Artifact view={view} />
        {view.changes && <Changes changes={view.changes} markdown={view.markdown} />}
        {view.sources.length > 0 && <Sources sources={view.sources} />}
        {view.figures && view.figures.total > 0 && <Figures coverage={view.figures} />}
        {view.claims.length > 0 && <Claims claims={view.claims} />}
        {view.limitations.length > 0 && (
          <Disclosure
            title={copy.limitations.title}
            gist={copy.limitations.gist(view.limitations.length)}
            startsOpen={isFinal}
          >
            <ul className="raven-list">
              {view.limitations.map((limitation, at) => (
                <li key={at} dir="auto">
                  {limitation}
                </li>
              ))}
            </ul>
          </Disclosure>
        )}
      </Card>
    </SourcesContext.Provider>
  )
}
