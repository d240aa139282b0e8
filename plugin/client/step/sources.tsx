import type { SourceView } from '../../../index.js'
import { useCopy } from '../copy/index.js'
import { Disclosure } from '../parts.js'
import { Passage, SourceTitle } from './citation.js'

export function Sources({ sources }: { sources: SourceView[] }) {
  const copy = useCopy()
  const works = [...Map.groupBy(sources, ({ number }) => number)]
  const found = sources.filter(({ status }) => status === 'reachable').length
  return (
    <Disclosure title={copy.sources.title} gist={copy.sources.gist(found, sources.length)}>
      <ol className="raven-sources">
        {works.map(([number, passages]) => (
          <li key={number} value={number}>
            {passages[0] && <SourceTitle source={passages[0]} />}
            {passages.map((source) => (
              <Passage key={source.sourceId} source={source} />
            ))}
          </li>
        ))}
      </ol>
      <p className="raven-note">{copy.scope}</p>
    </Disclosure>
  )
}
