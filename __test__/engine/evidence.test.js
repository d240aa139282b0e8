import assert from 'node:assert/strict'
import { test } from 'node:test'
import { checks, claim, dispositions, Engine, refused, SITE } from '../support/engine.js'

test('a misquote holds the Checkpoint back, and the repair alone publishes it', async () => {
  const engine = await Engine.started({ outcome: 'research' })
  const wrong = { ...engine.source('S1', 'boardings rose 25% in March'), excerpt: 'boardings rose 5% in March' }
  const evidence = { sources: [wrong, engine.source('S2')], claims: [claim('C1', ['S1']), claim('C2', ['S2'])] }
  const held = await engine.checkpoint('Up 5% [@S1]. And more [@S2].', evidence)
  assert.deepEqual([held.status, held.state.revision, held.renderedArtifact], ['needs-revision', 2, undefined])
  assert.deepEqual(
    [checks(held), dispositions(held)],
    [
      { S1: 'failed', S2: 'reachable' },
      { C1: 'deferred', C2: 'supported' },
    ],
  )
  const { nearest } = held.state.sources[0]
  assert.match(nearest, /boardings rose 25% in March/)
  assert.ok(held.text.includes(nearest))
  assert.equal(held.meta.view.misquotes[0].excerpt, wrong.excerpt)

  await engine.restart()
  const repair = { sources: [{ sourceId: 'S1', excerpt: nearest }], edits: [{ find: '5%', replace: '25%' }] }
  const published = await engine.call({ action: 'checkpoint', ...repair })
  assert.deepEqual(
    [published.status, dispositions(published).C1, published.state.limitationIds],
    ['active', 'supported', []],
  )
  assert.deepEqual(await engine.stored('artifact'), { artifact: 'Up 25% [@S1].\nAnd more [@S2].' })
})

test('edits are exact, and all or nothing', async () => {
  const engine = await Engine.started()
  const edit = (...pairs) =>
    engine.checkpoint(undefined, { edits: pairs.map(([find, replace]) => ({ find, replace })) })
  await assert.rejects(edit(['a', 'b']), refused('invalid-value', /no earlier Checkpoint/))
  await engine.checkpoint('Costs rose. Costs fell. Sales held steady in May.')
  await assert.rejects(
    edit(['rose', 'leapt'], ['Costs', 'Fees'], ['Sales held steady in June', ''], ['', 'x']),
    refused(
      'invalid-value',
      /3 problems/,
      /edits\[1\].*more than once/,
      /edits\[2\].*reads "Sales held steady in May/,
      /edits\[3\].*empty/,
    ),
  )
  await assert.rejects(engine.checkpoint('New.', { edits: [{ find: 'New', replace: 'Old' }] }), /both given/)
  const { meta } = await edit(['rose. Costs fell.', 'rose by $& more.'], ['May.', 'May. It ends.'])
  assert.equal(
    (await engine.stored('artifact')).artifact,
    'Costs rose by $& more.\nSales held steady in May.\nIt ends.',
  )
  assert.deepEqual(meta.view.changes, [
    { line: 0, added: 1, removed: 'Costs rose.\nCosts fell.' },
    { line: 2, added: 1 },
  ])
})

test('edits resent after a held Checkpoint are not applied twice', async () => {
  const engine = await Engine.started()
  await engine.checkpoint('One.')
  const [source, edits] = [engine.source('S1'), [{ find: 'One.', replace: 'One. Two [@S1].' }]]
  await engine.checkpoint(undefined, { edits, sources: [{ ...source, excerpt: 'not on the page' }] })
  await engine.checkpoint(undefined, { edits, sources: [source] })
  assert.equal((await engine.stored('artifact')).artifact, 'One.\nTwo [@S1].')
})

test('what is verified is fixed, and an identical resend changes nothing', async () => {
  const engine = await Engine.started()
  const evidence = { sources: [engine.source('S1')], claims: [claim('C1', ['S1'])] }
  await engine.checkpoint('So [@S1].', evidence)
  const before = await engine.stored('sources', 'claims')
  engine.now += 1000
  await engine.checkpoint('So [@S1].', evidence)
  assert.deepEqual(await engine.stored('sources', 'claims'), before)
  for (const [change, pattern] of [
    [{ sources: [{ sourceId: 'S1', excerpt: 'other' }] }, /changes excerpt of S1.*new sourceId/],
    [{ sources: [{ sourceId: 'S1', url: `${SITE}/other` }] }, /resource never changes/],
    [{ claims: [claim('C1', ['S1'], { text: 'Other.' })] }, /text, which is fixed/],
    [{ claims: [claim('C2', [])] }, /no sourceIds/],
    [{ claims: [claim('C2', ['S1'], { assumptions: [] })] }, /is external/],
    [{ claims: [claim('C2', ['S1'], { contradicts: ['C2'] })] }, /itself/],
    [{ claims: [claim('C2', ['S1'], { kind: 'analysis' })] }, /not on Sources/],
    [{ claims: [claim('C2', [], { kind: 'analysis' })] }, /no insightId/],
    [{ failures: [{ kind: 'source', detail: 'Paywall.', sourceId: 'S9' }] }, /names S9/],
  ]) {
    await assert.rejects(engine.checkpoint('So [@S1].', change), refused('evidence-conflict', pattern))
  }
  const withdrawn = await engine.checkpoint('Nothing.', { claims: [{ claimId: 'C1', disposition: 'rejected' }] })
  assert.deepEqual(dispositions(withdrawn), { C1: 'rejected' })
})

test('a Source is checked for its form', async () => {
  const engine = await Engine.started()
  const base = { sourceId: 'S1', title: 'T', locator: 'L', excerpt: 'words' }
  for (const [source, pattern] of [
    [{ sourceId: 'S1', url: SITE }, /title is missing[\s\S]*locator is missing[\s\S]*excerpt is missing/],
    [{ ...base, url: 'https://me:secret@a.example/' }, /^(?!.*secret).*user name or password/],
    [{ ...base, url: 'javascript:alert(1)' }, /not a kind of Source/],
    [{ ...base, url: SITE, resource: { origin: 'web', uri: `${SITE}/b` } }, /differs from resource\.uri/],
    [{ ...base, resource: { origin: 'LOCAL', uri: SITE } }, /For origin local, give file/],
    [{ ...base, resource: { origin: 'mcp', uri: 'mcp://docs/a', sourceName: 'wiki' } }, /Give "docs"/],
    [{ ...base, url: SITE, representation: null }, /null/],
  ]) {
    await assert.rejects(engine.checkpoint('So [@S1].', { sources: [source] }), refused('invalid-value', pattern))
  }
})

test('citations and URLs count in prose only, and a linked Source is checked', async () => {
  const engine = await Engine.started()
  const sources = [engine.source('S1'), engine.source('S2'), { ...engine.source('S3'), excerpt: 'is not there' }]
  const text = 'Both [@S1; @S2]. Type `[@x] https://b.example`.\n\n```\n[@y]\n```'
  assert.deepEqual(checks(await engine.checkpoint(text, { sources })), {
    S1: 'reachable',
    S2: 'reachable',
    S3: 'unchecked',
  })
  assert.equal((await engine.checkpoint(`See ${SITE}/S1/#top.`)).status, 'active')
  assert.equal((await engine.checkpoint(`See [this](${SITE}/S3).`)).status, 'needs-revision')
})

test('Source Policy defers Claims, and lifting it restores them', async () => {
  const engine = await Engine.started({ sourcePolicy: { allowedWebHosts: ['A.example', '例え.jp'] } })
  const urls = { S1: 'https://www.a.example/x', S2: 'https://例え.jp/', S3: 'https://nota.example/' }
  const sources = Object.entries(urls).map(([id, url]) => engine.source(id, undefined, { url: new URL(url).href }))
  const claims = [claim('C1', ['S1'], { disposition: 'qualified' }), claim('C2', ['S2'], { importance: 'context' })]
  assert.equal(checks(await engine.checkpoint('So [@S1] [@S3].', { sources, claims })).S3, 'unavailable')
  assert.equal(engine.needs('page').length, 2)

  const steer = (sourcePolicy) => engine.call({ action: 'steer', correction: 'Other sites.', sourcePolicy })
  const blocked = await steer({ blockedWebHosts: ['www.a.example'], allowedWebHosts: ['a.example'] })
  assert.deepEqual(dispositions(blocked), { C1: 'deferred', C2: 'deferred' })
  assert.deepEqual(checks(await steer({ blockedWebHosts: [], allowedWebHosts: [] })), {
    S1: 'unchecked',
    S2: 'unchecked',
    S3: 'unchecked',
  })
  const restored = await engine.checkpoint('So [@S1] [@S3].')
  assert.deepEqual([dispositions(restored), restored.state.limitationIds], [{ C1: 'qualified', C2: 'supported' }, []])
})

test('a repeated failure is one Limitation, in any script', async () => {
  const engine = await Engine.started()
  const details = ['Timed out after 30 s.', 'timed out after 45s', 'timed out, after 2 s', 'Нет данных', 'Сайт закрыт']
  const { state } = await engine.checkpoint('Text.', { failures: details.map((detail) => ({ kind: 'tool', detail })) })
  assert.deepEqual(state.limitationIds, ['tool-1', 'tool-2', 'tool-3', 'tool-4'])
  assert.equal((await engine.call({ action: 'complete' })).status, 'completed-with-limits')
})

test('discovery merges by rank, and a failed search that later succeeds leaves no Limitation', async () => {
  const engine = await Engine.started({ sourcePolicy: { blockedWebHosts: ['spam.example'] } })
  const hits = (...urls) => urls.map((url) => ({ url }))
  engine.searches = {
    one: hits(`${SITE}/1`, `${SITE}/2`, 'ftp://a.example/', 'https://spam.example/'),
    two: [{ url: 'https://me:pw@b.example/' }, { url: `${SITE}/1#top`, title: 'First' }],
    three: new Error('backend down'),
  }
  const discover = (...queries) => engine.call({ action: 'discover', queries })
  const { leads, state } = await discover('one', 'two', 'three', 'ONE')
  assert.deepEqual(leads.leads, [
    { url: `${SITE}/1`, title: 'First', queries: ['one', 'two'] },
    { url: 'https://b.example/', queries: ['two'] },
    { url: `${SITE}/2`, queries: ['one'] },
  ])
  assert.deepEqual([leads.failures, state.limitationIds], [[{ query: 'three', detail: 'backend down' }], ['tool-1']])
  assert.equal((await discover('three', 'one')).durableState, false)
  await assert.rejects(discover('a', 'a', 'a', 'a', 'a'), refused('limit-exceeded', /limit is 4/))

  engine.settings = { sourceDiscovery: 'disabled' }
  assert.match((await discover('one')).leads.unavailable, /disabled/)
  engine.settings = {}
  engine.searches.three = []
  assert.deepEqual((await discover('three')).state.limitationIds, [])
})
