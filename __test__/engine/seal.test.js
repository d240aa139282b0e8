import assert from 'node:assert/strict'
import { test } from 'node:test'
import { claim, Engine, SITE } from '../support/engine.js'

const SEAL = { action: 'export', seal: true }
const sealed = () => ({ kind: 'seal', reportDir: '/r', sealHash: 'f00d', changed: [], uncaptured: [] })

test('a Task is sealed only when it is complete and the ledger is there', async () => {
  const engine = await Engine.started({}, { ledger: sealed })
  await engine.checkpoint('Text.')
  assert.match((await engine.call(SEAL)).issues[0], /Complete it, then seal/)
  await engine.call({ action: 'complete' })
  engine.unavailable = { ledger: 'it is off' }
  assert.match((await engine.call(SEAL)).issues[0], /--with-ledger/)
  assert.deepEqual(engine.needs('seal'), [])

  engine.unavailable = {}
  const result = await engine.call(SEAL)
  assert.deepEqual([result.sealed.sealHash, result.wiki, result.durableState], ['f00d', undefined, false])
  assert.ok((await engine.call({ ...SEAL, format: 'pandoc' })).pandoc)
  engine.ledger = () => ({ kind: 'error', message: 'the disk is full' })
  assert.deepEqual((await engine.call(SEAL)).issues, ['the disk is full'])
})

test('each page is fetched again once, and the Task keeps its own verdicts', async () => {
  const engine = await Engine.started({}, { ledger: sealed })
  const ids = ['same', 'edited', 'changed', 'down']
  const sources = [...ids.map((id) => engine.source(id)), engine.source('twin', 'A report', { url: `${SITE}/same` })]
  await engine.checkpoint('Text [@same].', { sources, claims: [claim('c', [...ids, 'twin'])] })
  const before = await engine.call({ action: 'complete' })
  engine.pages[`${SITE}/edited`] += '<p>A correction.</p>'
  engine.pages[`${SITE}/changed`] = '<p>The report has been withdrawn by its authors.</p>'
  engine.pages[`${SITE}/down`] = { statusCode: 403 }
  engine.requests = []

  const result = await engine.call(SEAL)
  assert.equal(engine.needs('page').length, 4)
  const [order] = engine.needs('seal')
  assert.deepEqual(
    order.sources.map(({ id, document, changed }) => [id, document, changed]),
    [
      ['same', 0, false],
      ['edited', 1, false],
      ['changed', 2, true],
      ['down', undefined, false],
      ['twin', 0, false],
    ],
  )
  assert.equal(order.documents[2].content, engine.pages[`${SITE}/changed`])
  assert.deepEqual(result.sealed.edited, ['edited'])
  assert.deepEqual(result.state, before.state)
})
