// Structure Studio: the alternatives side by side.
import type { Studio } from '../../../index.js'
import { useCopy } from '../copy/index.js'
import { Badge } from '../parts.js'
import { Card } from './frame.js'

const FACETS = ['frame', 'explainsBetter', 'failsToExplain'] as const

export function StudioCard({ studio: { candidates, recommendation } }: { studio: Studio }) {
  const copy = useCopy().studio
  const favoured = candidates.filter(({ candidateId }) => recommendation.candidateIds.includes(candidateId))
  return (
    <Card title={copy.title} summary={copy.summary} tone="accent">
      <div className="raven-studio">
        <ul className="raven-columns">
          {candidates.map((candidate) => (
            <li key={candidate.candidateId} data-favoured={favoured.includes(candidate) || undefined} dir="auto">
              <p>
                <strong>{candidate.label}</strong>{' '}
                {favoured.includes(candidate) && (
                  <Badge tone="accent">{favoured.length > 1 ? copy.inBlend : copy.recommended}</Badge>
                )}
              </p>
              <p>{candidate.thesis}</p>
              {FACETS.map((facet) => (
                <div key={facet}>
                  <p className="raven-label">{copy[facet]}</p>
                  <p>{candidate[facet]}</p>
                </div>
              ))}
            </li>
          ))}
        </ul>
        <div dir="auto">
          <strong>{copy.recommendation(favoured.map(({ label }) => label))}</strong>
          <p>{recommendation.rationale}</p>
        </div>
      </div>
    </Card>
  )
}
