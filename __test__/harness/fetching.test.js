import assert from 'node:assert/strict'
import { after, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { boot, never, until } from '../support/harness.js'
import { ravenOf, source } from '../support/raven.js'

const PAGE = '<h1>Report</h1><p>See <a href="/t">the table</a>: max_size <b>rose</b> to 42 units.</p>'
const QUOTE = 'rose to 42 units'

async function statuses(harness, sources) {
  const raven = ravenOf(await harness.session())
  await raven.start()
  const { value } = await raven.checkpoint(sources.map(({ sourceId }) => `So [@${sourceId}].`).join(' '), { sources })
  return Object.fromEntries(
    value.state.sources.map(({ sourceId, status, detail }) => [sourceId, detail ? `${status}: ${detail}` : status]),
  )
}

const harness = await boot({ after }, { base: 'code', config: { sourceCheckTimeoutMs: 8000 } })

test("a quote copied from web_fetch's Markdown verifies, and one cut inside a number does not", async () => {
  const url = harness.pages.add('/report', PAGE)
  const { text } = await (await harness.session()).call('web_fetch', { url })
  const copied = text.slice(text.indexOf('See'))
  assert.match(copied, /\[the table\]\(\/t\): max\\_size \*\*rose\*\*/)
  const found = await statuses(harness, [source('copied', url, copied), source('cut', url, '2 units')])
  assert.equal(found.copied, 'reachable')
  assert.match(found.cut, /^failed/)
  assert.equal(harness.pages.hits('/report'), 2)
})

test('real faults are told apart from wrong evidence', async () => {
  const pages = {
    retried: (hit) => (hit === 1 ? { status: 503, body: 'Busy' } : PAGE),
    moved: { status: 302, headers: { location: '/report' } },
    gone: { status: 410, body: 'Gone' },
    cut: `<p>${'Filler words. '.repeat(9000)}</p>${PAGE}`,
    hung: never,
  }
  const sources = Object.entries(pages).map(([id, page]) => source(id, harness.pages.add(`/${id}`, page), QUOTE))
  const found = await statuses(harness, sources)
  assert.deepEqual([found.retried, found.moved], ['reachable', 'reachable'])
  assert.match(found.gone, /^failed.*410/)
  assert.match(found.cut, /^unavailable/)
  assert.match(found.hung, /^unavailable.*timed out/)
})

test('editing the preset applies to new sessions, and an old one goes on', async () => {
  const url = harness.pages.add('/private', PAGE)
  const earlier = ravenOf(await harness.session())
  await earlier.start()
  harness.editPreset((_, raven) => Object.assign(raven.config, { sourceNetworkPolicy: 'public-only' }))
  assert.match(
    (await statuses(harness, [source('S1', url, QUOTE)])).S1,
    /^unavailable.*public-only.*not a public address/,
  )
  assert.equal(harness.pages.hits('/private'), 0)
  assert.equal((await earlier.checkpoint('Still here.')).revision, 2)
})

test('16 fetches are in flight, 2 to a host', async (t) => {
  const manyHosts = await boot(t, { base: 'code', fetch: 'fixture' })
  const { promise: opened, resolve: open } = Promise.withResolvers()
  const waiting = []
  const sources = Array.from({ length: 40 }, (_, index) => {
    const host = `h${Math.floor(index / 4)}.example.org`
    manyHosts.fixtures.set(`https://${host}/${index}`, () => waiting.push(host) && opened.then(() => PAGE))
    return source(`S${index}`, `https://${host}/${index}`, QUOTE)
  })
  const checked = statuses(manyHosts, sources)
  await until(() => waiting.length >= 16)
  await sleep(200)
  assert.deepEqual(
    Object.values(Object.groupBy(waiting, (host) => host)).map(({ length }) => length),
    Array(8).fill(2),
  )
  open()
  assert.deepEqual([...new Set(Object.values(await checked))], ['reachable'])
})
