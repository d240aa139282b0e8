// The real Harness with nothing but `--with-web`.
import assert from 'node:assert/strict'
import { after, test } from 'node:test'
import { boot } from '../support/harness.js'
import { JAPANESE, paper, pdf, SCAN, SHIFT_JIS } from '../support/pdf.js'
import { startProxy } from '../support/proxy.js'
import { ravenOf, source } from '../support/raven.js'

const proxy = await startProxy()
after(() => proxy.close())

const fetchRow = (rows) => rows.flatMap((row) => (row.group ? row.config : row)).find(({ id }) => id === 'raven-fetch')
let installed
const harness = await boot(
  { after },
  {
    flags: ['--with-web'],
    fetch: 'none',
    preset(rows) {
      installed = { ...fetchRow(rows).config }
      // The pages are on loopback.
      fetchRow(rows).config.networkPolicy = 'unrestricted'
    },
    env: {
      http_proxy: proxy.origin,
      https_proxy: proxy.origin,
      no_proxy: '127.0.0.1',
      NO_PROXY: '127.0.0.1',
      NODE_EXTRA_CA_CERTS: proxy.certificate,
    },
  },
)

const asPdf = (body) => ({ headers: { 'content-type': 'application/pdf' }, body })

test('a Task cites a PDF, a Shift_JIS page and a page with 900 kB of script', async () => {
  const urls = [
    harness.pages.add('/paper.pdf', asPdf(paper())),
    harness.pages.add('/sjis', {
      headers: { 'content-type': 'text/html' },
      body: Buffer.concat([Buffer.from('<meta charset="Shift_JIS"><p>'), SHIFT_JIS]),
    }),
    harness.pages.add('/app', `<script>${'track("view");'.repeat(64_286)}</script><p>Rats reached the islet.</p>`),
  ]
  const session = await harness.session()
  const shown = []
  for (const url of urls) shown.push((await session.call('web_fetch', { url })).text)
  assert.match(shown[0], /\[PDF page 2\]\nSeabird Letters 12\nThe survey/)
  assert.ok(shown[1].endsWith(JAPANESE))
  assert.ok(shown[2].endsWith('Rats reached the islet.'))

  const raven = ravenOf(session)
  await raven.start()
  const sources = [
    source('paper', urls[0], 'the colony grew by 18% on the north slope'),
    source('late', urls[0], 'Fledging was late.'),
    source('sjis', urls[1], JAPANESE),
    source('app', urls[2], 'Rats reached the islet.'),
  ]
  const artifact =
    'The colony grew [@paper].\nChicks left late [@late].\nNests were counted [@sjis].\nRats came [@app].'
  await raven.checkpoint(artifact, { sources })
  const { phase, text } = await raven.ok({ action: 'complete', artifact })
  assert.equal(phase, 'completed', text)
})

test('https and www are the same Source, another host is named, and a scan says why it cannot be read', async () => {
  const to = (location) => ({ status: 301, headers: { location } })
  proxy.sites.set('http://site.test/a', to('https://site.test/a'))
  proxy.sites.set('https://site.test/a', to('https://www.site.test/a'))
  proxy.sites.set('https://www.site.test/a', { body: '<p>Petrels return after dark.</p>' })
  proxy.sites.set('http://doi.test/10.5555/1', to('https://www.site.test/a'))
  const urls = ['http://site.test/a', 'http://doi.test/10.5555/1', harness.pages.add('/scan', asPdf(pdf([SCAN])))]
  const sources = urls.map((url, index) => source(`S${index}`, url, 'Petrels return after dark.'))
  const raven = ravenOf(await harness.session())
  await raven.start()
  const { text } = await raven({
    action: 'checkpoint',
    stage: 'read',
    summary: 'So far.',
    artifact: 'They come at night [@S0] [@S1] [@S2].',
    sources,
  })
  assert.doesNotMatch(text, /S0/)
  assert.match(text, /S1.*another site.*record https:\/\/www\.site\.test\/a under a new sourceId/)
  assert.match(text, /S2.*only scanned images/)
})

test("editing the preset mounts the row again, and the installer's policy then holds for every session", async () => {
  const url = harness.pages.add('/private', 'Private')
  const earlier = await harness.session()
  assert.deepEqual(installed, { networkPolicy: 'public-only' })
  harness.editPreset((rows) => Object.assign(fetchRow(rows).config, installed))
  for (const session of [await harness.session(), earlier]) {
    assert.match((await session.call('web_fetch', { url })).text, /blocked: networkPolicy is public-only/)
  }
  assert.equal(harness.pages.hits('/private'), 0)
})
