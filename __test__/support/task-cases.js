// The call sequences in cases/tasks, and their expectations.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { checks, dispositions } from './engine.js'

export function readCase(name) {
  return JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), 'utf8'))
}

/**
 * Asserts what a call's `expect` says of the result's value and of the stored records after it.
 * Keys in `skip` need a fixed clock or owner. The rendering is Raven's own, so it is tested apart.
 */
export function assertExpected(expect, value, stored, skip = []) {
  const latest = stored.checkpoints?.at(-1)
  const source = stored.sources?.[0]
  const actual = {
    ...value,
    ...value.state,
    checks: checks(value),
    dispositions: dispositions(value),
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
    const isPartial = expected?.constructor === Object && !['checks', 'dispositions'].includes(key)
    const picked = isPartial
      ? Object.fromEntries(Object.keys(expected).map((name) => [name, actual[key]?.[name]]))
      : actual[key]
    assert.deepEqual(picked, expected, key)
  }
}
