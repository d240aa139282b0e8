import assert from 'node:assert/strict'
import { test } from 'node:test'
import { boot, until } from '../support/harness.js'
import { injected, ravenOf } from '../support/raven.js'

const hostRow = (id, config) => ({ id, name: 'dsh-raven-research', config })
const toolNames = (session) => session.lastRequest.tools.map(({ name }) => name)

test('the host role serves settings alone, and a saved value applies on the next step', async (t) => {
  const rows = [hostRow('raven-host', { role: 'host', searchMaxQueries: 9 }), hostRow('raven-again', { role: 'host' })]
  const harness = await boot(t, { config: { searchMaxQueries: 1 }, patch: [{ insert: rows }] })
  const plain = await harness.session({ preset: 'standard' })
  await plain.turn('Hello.')
  assert.equal(toolNames(plain).includes('raven_task'), false)

  const session = await harness.session()
  const raven = ravenOf(session)
  await harness.rpc('settings.update', { ns: 'raven-research', patch: { guidance: 'off' } })
  await raven.start()
  assert.match((await raven.checkpoint('One. Two.')).text, /One\.\nTwo\./)
  await harness.rpc('settings.update', { ns: 'raven-research', patch: { proseLayout: 'as-written' } })
  assert.match((await raven.checkpoint('Three. Four.')).text, /Three\. Four\./)
  assert.match((await raven({ action: 'discover', queries: ['a', 'b'] })).text, /the limit is 1/)
  assert.doesNotMatch((await injected(session)).join(), /raven_guidance/)
  await assert.rejects(harness.rpc('settings.update', { ns: 'raven-research', patch: { searchMaxQueries: 17 } }), /16/)
})

test('a bad setting fails the mount by name', async (t) => {
  const harness = await boot(t, { config: { draftRoutes: ['no-slash'] } })
  await assert.rejects(harness.session(), /draftRoutes/)
})

// Mounts the row for every mode, twice, and unloads it when asked.
const switchboard = `
import * as raven from 'dsh-raven-research'
export const inject = ['commands']
export function apply(ctx) {
  const fibers = [ctx.plugin(raven, {}), ctx.plugin(raven, {})]
  const handler = () => Promise.all(fibers.map((fiber) => fiber.dispose())).then(() => ({ kind: 'success', text: 'Done.' }))
  ctx.commands.register({ name: 'unload', description: 'Unloads Raven.', handler })
}`

test('both roles mount on the host, twice without harm, and unloading leaves nothing', async (t) => {
  const harness = await boot(t, {
    files: { 'switch.mjs': switchboard },
    patch: [{ insert: [{ id: 'switch', name: './switch.mjs' }] }],
  })
  const namespaces = async () => JSON.stringify(await harness.rpc('settings.describe'))
  const before = await harness.session({ preset: 'standard' })
  await ravenOf(before).start()
  assert.equal(before.lastRequest.system.split('# Raven\n').length, 2)
  assert.match(await namespaces(), /raven-research/)

  await harness.rpc('commands/execute', { args: { agentId: before.id, line: '/unload', images: [] } })
  await until(async () => !(await namespaces()).includes('raven-research'))
  const later = await harness.session({ preset: 'standard' })
  await later.turn('Hello.')
  assert.doesNotMatch(JSON.stringify(later.lastRequest.body).replaceAll('raven-test-', ''), /raven/i)
})
