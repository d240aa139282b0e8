// The call sequences in cases/tasks, and their expectations.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { checks, dispositions } from './engine.js'

export function readCase(name) {
  return JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), 'utf8'))
}

const withoutArtifact = (page) =>
  page.replace(/(\n# .*\n(?:\n## Raven update .*\n)?)[\s\S]*?(\n- Confidence at[\s\S]*)?$/, '$1$2')

/** These hold the rendered Artifact, or a hash of it. */
const WITHOUT_RENDERING = {
  pagePaths: (paths) => paths.map((path) => path.replace(/^(wiki\/queries\/query-.*-)[0-9a-f]{8}/, '$1')),
  firstPageContent: withoutArtifact,
  conceptPageContent: withoutArtifact,
  logMarker: (marker) => marker.replace(/[0-9a-f]{64}/, ''),
}

function plannedPages({ pages, preconditions, logMarker }) {
  const concept = pages?.find(({ path }) => path.startsWith('wiki/concepts/'))?.content
  return {
    pagePaths: pages?.map(({ path }) => path),
    everyPrecondition: [...new Set(preconditions?.map(({ expected }) => expected))].join(),
    firstPageContent: pages?.[0]?.content,
    conceptPageContent: concept,
    marker: concept?.trimEnd().split('\n').at(-1),
    logMarker,
  }
}

/**
 * Asserts what a call's `expect` says of the result's value and of the stored records after it.
 * Keys in `skip` need a fixed clock or owner. The rendering is Raven's own, so it is tested apart.
 */
export function assertExpected(expect, value, stored, skip = []) {
  const latest = stored.checkpoints?.at(-1)
  const source = stored.sources?.[0]
  const actual = {
    ...plannedPages(value.wiki ?? value),
    ...value,
    ...value.state,
    ...(value.state && { checks: checks(value), dispositions: dispositions(value) }),
    checkpointIds: (stored.checkpoints ?? []).map(({ checkpointId }) => checkpointId),
    latestArtifact: stored.artifact ?? null,
    artifactSha256: latest?.artifactSha256,
    selectedStructureRevision: latest?.selectedStructureRevision,
    draftRecovery: value.issues.find((issue) => / gap\./.test(issue)) ?? null,
    summaryDebt: value.synthesis?.round.summaryDebt,
    storedSource: source && { ...source.representation, inspectionSha256: source.inspectionSha256 },
  }
  for (const [key, expected] of Object.entries(expect)) {
    if (key === 'renderedArtifact' || skip.includes(key)) continue
    if (key in WITHOUT_RENDERING) {
      const strip = WITHOUT_RENDERING[key]
      assert.deepEqual(strip(actual[key]), strip(expected), key)
      continue
    }
    const isPartial = expected?.constructor === Object && !['checks', 'dispositions'].includes(key)
    const picked = isPartial
      ? Object.fromEntries(Object.keys(expected).map((name) => [name, actual[key]?.[name]]))
      : actual[key]
    assert.deepEqual(picked, expected, key)
  }
}
