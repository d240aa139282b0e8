// The Harness release under test ships no Agent Teams, so a small service with the same shape stands in for it.
import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { boot } from '../support/harness.js'
import { ravenOf, source } from '../support/raven.js'

const teams = `
import { basename } from 'node:path'
export function apply(ctx) {
  ctx.provide('agentTeams', {
    tryMembership(agent) {
      const folder = basename(agent.session.header.cwd)
      if (folder === 'broken') throw new Error('Teams is down')
      return folder.startsWith('team') ? { id: folder, role: 'teammate', name: agent.id } : undefined
    },
  })
}`
const harness = await boot(
  { after },
  { base: 'code', files: { 'teams.mjs': teams }, patch: [{ insert: [{ id: 'teams', name: './teams.mjs' }] }] },
)

async function member(folder, known) {
  const cwd = join(harness.workspace, folder)
  mkdirSync(cwd, { recursive: true })
  return ravenOf(await harness.session({ cwd }), known)
}

test('members share one Task, lose no update, and keep it through a restart', async () => {
  const lead = await member('team-a')
  await lead.start()
  const mate = await member('team-a', lead)
  assert.match((await mate({ action: 'start', outcome: 'learning', request: 'Mine.' })).text, /^task-already-active/)

  const { promise: opened, resolve: open } = Promise.withResolvers()
  const url = harness.pages.add('/slow', () => opened.then(() => '<p>The finding that took a while to load.</p>'))
  const slow = lead.checkpoint('So [@S1].', { sources: [source('S1', url, 'The finding')] })
  await harness.pages.requested('/slow')
  const steered = mate.ok({ action: 'steer', correction: 'Meanwhile.' })
  setTimeout(open, 500)
  assert.deepEqual([(await slow).revision, (await steered).revision], [2, 3])

  await harness.restart('SIGKILL')
  for (const caller of [mate, lead]) {
    const { state, issues } = (await caller.ok({ action: 'status' })).value
    assert.deepEqual([state.revision, state.steeringRevision, state.sources.length, issues], [3, 1, 1, []])
  }
})

test('without a membership, or when the service throws, each agent has its own book', async () => {
  for (const folder of ['alone', 'broken']) {
    const [one, other] = [await member(folder), await member(folder)]
    await one.start()
    await other.start()
    assert.notEqual(one.taskId, other.taskId)
  }
})
