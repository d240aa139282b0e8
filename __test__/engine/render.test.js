import assert from 'node:assert/strict'
import { test } from 'node:test'
import MarkdownIt from 'markdown-it'
import { claim, Engine, SITE } from '../support/engine.js'

test('the rendered Artifact shows the Sources in their own words', async () => {
  const engine = await Engine.started(
    {},
    { pages: { [`${SITE}/a`]: '<p>The pilot’s cost was <b>7.40</b> dollars. It fell.</p>' } },
  )
  const sources = [
    engine.source('B', 'it ran late', { url: `${SITE}/b_(1)`, asOf: '2025-12' }),
    engine.source('A', "pilot's cost was **7.40** dollars", { url: `${SITE}/a` }),
    engine.source('A2', 'It fell', { url: `${SITE}/a`, locator: 'End' }),
  ]
  const claims = [
    claim('C1', ['A', 'A2'], { text: 'It cost 7.40 dollars.' }),
    claim('C2', ['A', 'B'], { disposition: 'qualified', contradicts: ['C1'] }),
  ]
  const failures = [{ kind: 'coverage', detail: 'No winter data.' }]
  const { renderedArtifact, meta } = await engine.checkpoint('Costly [@A]. Late [@B; @A2].', {
    sources,
    claims,
    failures,
  })
  assert.equal(
    renderedArtifact,
    `Costly [[1](${SITE}/a#:~:text=pilot%E2%80%99s%20cost%20was%207.40%20dollars)].
Late [[2](${SITE}/b_%281%29#:~:text=it%20ran%20late), [1](${SITE}/a#:~:text=It%20fell)].

## Sources

1. [Report A](${SITE}/a)
   - A, Summary: “pilot’s cost was 7.40 dollars”
   - A2, End: “It fell”
2. [Report B](${SITE}/b_%281%29) — as of 2025-12
   - B, Summary: “it ran late”

## Claim trace

- **C1** (source says): It cost 7.40 dollars. — A in [1](${SITE}/a), A2 in [1](${SITE}/a) — single Source family (one work); not independent corroboration — contested with C2
- **C2** (source says): Claim C2 holds. — A in [1](${SITE}/a), B in [2](${SITE}/b_%281%29) — qualified — independence unverified (undeclared Source family) — contested with C1

## Limitations

- No winter data.`,
  )
  assert.equal(meta.view.markdown, 'Costly [[1](#source:A)].\nLate [[2](#source:B), [1](#source:A2)].')
  assert.equal(meta.view.sources[0].passage, 'pilot’s cost was 7.40 dollars')
})

test('reprints of one record are not several confirmations', async () => {
  const engine = await Engine.started()
  const families = { A: 'wire', B: 'wire', C: 'audit' }
  const sources = Object.entries(families).map(([id, sourceFamily]) => engine.source(id, undefined, { sourceFamily }))
  const claims = [claim('C1', ['A', 'B']), claim('C2', ['A', 'C']), claim('C3', ['A', 'B', 'C'])]
  const { renderedArtifact } = await engine.checkpoint('So [@A].', { sources, claims })
  const notes = renderedArtifact
    .split('\n')
    .slice(-3)
    .map((line) => line.split(' — ')[2])
  assert.deepEqual(notes, [
    'single Source family "wire"; not independent corroboration',
    undefined,
    '2 independent Source families',
  ])
})

test('titles, excerpts and Claims stay text, and an unclosed fence does not swallow the Sources', async () => {
  const engine = await Engine.started()
  const nasty = '<img src=x> ![a](b) **c**\n\n# d](javascript:e)'
  const sources = [engine.source('S1', undefined, { title: nasty, locator: nasty, sourceFamily: nasty })]
  const evidence = {
    sources,
    claims: [claim('C1', ['S1'], { text: nasty })],
    failures: [{ kind: 'tool', detail: nasty }],
  }
  const html = new MarkdownIt({ html: true }).render(
    (await engine.checkpoint('So [@S1].\n\n```\nopen', evidence)).renderedArtifact,
  )
  assert.deepEqual([...new Set(html.match(/(?<=<)\w+/g))], ['p', 'a', 'pre', 'code', 'h2', 'ol', 'li', 'ul', 'strong'])
  assert.equal(html.split('&lt;img src=x&gt; ![a](b) **c** # d](javascript:e)').length, 5)
})
