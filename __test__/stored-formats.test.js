// Data that a release wrote. The fixtures never change: a new format gets a new one.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { Engine } from './support/engine.js'
import { Wiki } from './support/wiki.js'

const fixture = (name) => JSON.parse(readFileSync(new URL(`cases/${name}.json`, import.meta.url), 'utf8'))

async function restored() {
  const { log, pages } = fixture('records-v3')
  const engine = Object.assign(new Engine(), { pages })
  assert.deepEqual(await engine.restart(log), [])
  return engine
}

test('Task records of version 3 open whole, and the held Checkpoint goes on to Completion', async () => {
  const engine = await restored()
  for (const task of fixture('records-v3').tasks) {
    const include = ['artifact', 'sources', 'claims', 'steering', 'checkpoints']
    assert.partialDeepStrictEqual(await engine.call({ action: 'status', taskId: task.state.taskId, include }), task)
  }
  const { renderedArtifact, figures, selection } = await engine.call({ action: 'status' })
  assert.match(renderedArtifact, /## Analysis lineage/)
  assert.ok(selection && figures.open.some(({ figure }) => figure.startsWith('4')))
  await engine.call({ action: 'checkpoint', sources: [{ sourceId: 'X', excerpt: 'It went well' }] })
  assert.equal((await engine.call({ action: 'complete' })).status, 'completed-with-limits')
})

test('a wiki of version 1 is healthy, is not written twice, and keeps growing', async () => {
  const wiki = new Wiki(fixture('wiki-v1'), await restored())
  assert.deepEqual(await wiki.faults(), [])
  const [{ state }] = fixture('records-v3').tasks
  for (const plan of [wiki.grow(state.taskId), wiki.plan('maintain')]) assert.deepEqual((await plan).pages, [])

  await wiki.engine.call({ action: 'stop', taskId: fixture('records-v3').tasks[1].state.taskId })
  const path = 'wiki/concepts/restore-time.md'
  const body = wiki.disk[path].split('\n---\n')[1]
  await wiki.grow(await wiki.completeTask('it now takes 9 minutes'))
  assert.ok(wiki.disk[path].includes(body) && wiki.disk[path].includes('9 minutes'))
})
