// The row beside the Harness's own web service, with no agent around them.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { htmlToText } from '../../index.js'
import * as row from '../../lib/fetch/index.js'
import { ensureDeployment, harnessPackage } from '../../scripts/harness/deployment.js'
import { startPages } from '../support/harness.js'
import { column, pdf } from '../support/pdf.js'

process.env.no_proxy = '*'
delete process.env.DSH_WEB_FETCH_PROVIDER
await ensureDeployment()
const load = (name) => import(pathToFileURL(join(harnessPackage(name), 'lib', 'index.js')))
const [{ Context }, { WebRuntime }, { formatFetchOutput }] = await Promise.all(
  ['cordis', 'dsh-web', 'dsh-tool-web'].map(load),
)
const pages = await startPages()
after(() => pages.close())
const url = pages.add('/', 'From Raven')
const OPEN = { networkPolicy: 'unrestricted' }

async function deployment(webConfig) {
  const ctx = new Context()
  await ctx.plugin(WebRuntime, webConfig)
  const warnings = []
  const logger = { warn: (message) => warnings.push(message) }
  const mount = (config, module = row) =>
    ctx.plugin({ ...module, apply: (scope, config) => module.apply(scope.extend({ logger }), config) }, config)
  const read = async (address = url) => (await ctx.web.fetch({ url: address })).body.content
  const other = (available = () => true) =>
    ctx.web.registerFetchProvider({ id: 'other', available, fetch: async () => ({ body: { content: 'From other' } }) })
  return { ctx, warnings, mount, read, other }
}

test('mounts share one provider, the newest config wins, and the last to go removes it', async () => {
  const { mount, read, warnings } = await deployment()
  const first = await mount({})
  await assert.rejects(read(), { code: 'WEB_BLOCKED_URL' })
  const second = await mount(OPEN)
  assert.equal(await read(), 'From Raven')
  const third = await mount({})
  await assert.rejects(read(), { code: 'WEB_BLOCKED_URL' })
  await Promise.all([first.dispose(), third.dispose()])
  assert.equal(await read(), 'From Raven')
  await second.dispose()
  await assert.rejects(read(), { code: 'WEB_PROVIDER_UNAVAILABLE' })
  await mount(OPEN)
  assert.equal(await read(), 'From Raven')
  assert.deepEqual(warnings, [])
})

test('it stands aside for a usable provider, whichever came first, and warns once', async () => {
  for (const isFirst of [true, false]) {
    const { mount, read, other, warnings } = await deployment()
    let isUsable = true
    if (isFirst) await mount(OPEN)
    other(() => isUsable)
    if (!isFirst) await mount(OPEN)
    assert.deepEqual([await read(), await read()], ['From other', 'From other'])
    assert.equal(warnings.length, 1)
    assert.match(warnings[0], /provider other.*`fetchProvider: raven`/)
    isUsable = false
    assert.equal(await read(), 'From Raven')
  }
})

test('selected by name, it serves beside another provider', async () => {
  const { mount, read, other, warnings } = await deployment({ fetchProvider: 'raven' })
  other()
  await mount(OPEN)
  assert.deepEqual([await read(), warnings], ['From Raven', []])
})

test('a wrong policy fails the mount, and a misspelt key is reported', async () => {
  const { mount, read, warnings } = await deployment()
  assert.throws(() => row.Config({ networkPolicy: 'open' }), /networkPolicy/)
  await mount({ networkpolicy: 'unrestricted' })
  assert.match(warnings[0], /networkpolicy is unknown/)
  await assert.rejects(read(), { code: 'WEB_BLOCKED_URL' })
})

test("whatever a page's bulk is, web_fetch shows its article, and its text and metadata stay", async () => {
  const { ctx, mount, read } = await deployment()
  await mount(OPEN)
  const filler = 'x'.repeat(300_000)
  const metadata = ['<meta name="citation_doi" content="10.5555/1">', '{"@type":"Article","headline":"Petrels"}']
  const head = `${metadata[0]}<script type="application/ld+json">${metadata[1]}</script>`
  const bulks = [
    `<script>"${filler}"</script>`,
    `<style>/*${filler}*/</style>`,
    `<!--${filler}-->`,
    `<svg><path d="${filler}"/></svg>`,
    `<img src="data:image/png;base64,${filler}">`,
    `<div data-props="${filler}"></div>`,
    `<script type="application/ld+json">"${filler}"</script>`,
    ' '.repeat(300_000),
  ]
  for (const bulk of bulks) {
    const page = `<html><head>${head}</head><body>${bulk}<p>See <a class=k href="/t">42 nests</a>.</p></body></html>`
    const result = await ctx.web.fetch({ url: pages.add('/bulk', page) })
    assert.match(formatFetchOutput(result, 200_000), /See \[42 nests\]\(\/t\)\./, bulk.slice(0, 40))
    assert.equal(await htmlToText(result.body.content), await htmlToText(page))
    assert.ok(metadata.every((part) => result.body.content.includes(part)))
    assert.equal(result.body.content.includes(filler), bulk.includes('ld+json'))
  }
  const small = '<p class="price">4</p><script>go()</script>'
  assert.equal(await read(pages.add('/small', small)), small)
})

test('a long PDF says how to reach its later pages, and a part of one is marked as a part', async () => {
  const { ctx, mount } = await deployment()
  await mount(OPEN)
  const lines = (page) => Array.from({ length: 50 }, (_, line) => `Page ${page} line ${line} ${'petrel '.repeat(12)}`)
  const book = pages.add('/book', { body: pdf(Array.from({ length: 50 }, (_, index) => column(lines(index + 1)))) })
  const [whole, part] = await Promise.all([book, `${book}#page=49`].map((url) => ctx.web.fetch({ url })))
  assert.match(whole.body.content, /^\[PDF page 1: there are 50; add #page=N to the URL.*Page 50 line 49/s)
  assert.match(part.body.content, /^\[PDF page 49\]\nPage 49 line 0 /)
  assert.deepEqual([whole.truncated, part.truncated], [false, true])
})
