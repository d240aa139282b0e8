// The rig itself, on the Harness's own tools: a fault here would make every other end-to-end test lie.
import assert from 'node:assert/strict'
import { globSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { deployment } from '../../scripts/harness/deployment.js'
import { boot, never } from './harness.js'

const withoutRaven = (rows, raven) => rows.splice(rows.indexOf(raven), 1)

const askModel = `
import { defineTool } from '@deepseek-ai/dsh-tools'
export const inject = ['tools', 'llm']
export function apply(ctx) {
  ctx.tools.register(defineTool({
    name: 'ask', description: 'Asks another model.', parameters: {},
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
    async execute() {
      let text = ''
      for await (const chunk of ctx.llm.stream({ provider: 'deepseek-official', model: 'other', messages: [] })) {
        if (chunk.type === 'text-delta') text += chunk.text
      }
      return text
    },
  }))
}`

test('direct calls', async (t) => {
  const harness = await boot(t, { preset: withoutRaven, plugins: { ask: askModel } })
  const session = await harness.session()
  const url = harness.pages.add('/a', '<p>Alpha</p>')

  await t.test('a page comes through the real fetch provider', async () => {
    const { text, meta } = await session.call('web_fetch', { url })
    assert.match(text, /Alpha/)
    assert.equal(meta.statusCode, 200)
    assert.equal(harness.pages.hits('/a'), 1)
    assert.equal(session.lastRequest.messages.at(-1).content, text)
  })

  await t.test('one search fails and the next does not', async () => {
    harness.search.set('bad', new Error('backend down'))
    harness.search.set('good', [{ url, title: 'A', snippet: 'about alpha' }])
    await session.turn('Search.', async (model) => {
      assert.match((await model.call('web_search', { queries: ['bad'] })).text, /backend down/)
      assert.match((await model.call('web_search', { queries: ['good'] })).text, /about alpha/)
    })
  })

  await t.test("a plugin's own model call is answered by model id", async () => {
    harness.model.answer('other', () => 'Second opinion')
    assert.equal((await session.call('ask', {})).text, 'Second opinion')
  })

  await t.test('a call is cancelled in flight', async () => {
    const pending = session.call('web_fetch', { url: harness.pages.add('/slow', never) })
    await harness.pages.requested('/slow')
    await session.cancel()
    assert.equal((await pending).isError, true)
  })

  await t.test('a session goes on after a kill in mid-call, and in a fork', async () => {
    const killed = assert.rejects(session.call('web_fetch', { url: harness.pages.url('/slow') }))
    await harness.pages.requested('/slow', 2)
    await harness.restart('SIGKILL', () => killed)
    assert.match((await session.call('web_fetch', { url })).text, /Alpha/)
    const fork = await session.fork()
    assert.match((await fork.call('web_fetch', { url })).text, /Alpha/)
    assert.match(JSON.stringify(await fork.events()), /Second opinion/)
    assert.match(readFileSync(harness.logFile(session), 'utf8'), /Second opinion/)
  })

  await t.test("no package resolves from the checkout's node_modules", () => {
    const modules = join(harness.home, 'profiles', 'node_modules')
    const targets = globSync(['[!@]*', '@*/*'], { cwd: modules }).map((name) => realpathSync(join(modules, name)))
    assert.ok(targets.length > 100)
    // The web UI's packages name React's typings as optional peers, and those hold no code.
    const isTypings = (target) => /@types|csstype$/.test(target)
    assert.deepEqual(
      targets.filter((target) => !target.startsWith(realpathSync(deployment)) && !isTypings(target)),
      [],
    )
  })
})

test('code mode gives whole values, and the messages of errors', async (t) => {
  const harness = await boot(t, { base: 'code', fetch: 'fixture', preset: withoutRaven })
  const session = await harness.session()
  const [url, long] = ['https://transit.example.org/review', '<p>Boardings rose.</p>'.repeat(4000)]
  harness.fixtures.set(url, long)
  assert.equal((await session.call('web_fetch', { url })).value.body.content, long)

  harness.fixtures.set(url, { error: { code: 'WEB_FETCH_TIMEOUT', message: 'too slow' } })
  await harness.restart()
  const failed = await session.call('web_fetch', { url })
  assert.deepEqual([failed.isError, failed.text], [true, 'too slow'])
  assert.deepEqual((await session.run('return { sum: 1 + 2 }')).value, { sum: 3 })
})
