import assert from 'node:assert/strict'
import { test } from 'node:test'
import { claim, Engine, refused, seeded } from '../support/engine.js'
import { readCase } from '../support/task-cases.js'

const KIND = 'dsh-raven-research/task-state'
const unwrap = ({ record }) => JSON.parse(record.slice(`<!-- ${KIND} `.length, -' -->'.length))

/** Everything that can be read of the Task; null if there is none. */
async function snapshot(engine) {
  const include = ['artifact', 'sources', 'claims', 'steering', 'checkpoints']
  const status = await engine.begin({ action: 'status', include }).catch(() => null)
  if (!status) return null
  const { state, stored } = (await status.finish()).value
  return { state, stored }
}

async function randomStep(engine, pick, serial) {
  engine.now += pick(400_000)
  const id = `S${serial}`
  const evidence = (excerpt) => ({
    sources: [{ ...engine.source(id), ...excerpt }],
    claims: [claim(`C${serial}`, [id], { importance: 'context' })],
  })
  const prose = () => Array.from({ length: 1 + pick(40) }, () => `Sentence ${pick(12)} 说明。`).join(' ')
  const steps = [
    () => engine.checkpoint(prose()),
    () => engine.checkpoint(`${prose()} [@${id}]`, evidence()),
    () => engine.checkpoint(`${prose()} [@${id}]`, evidence({ excerpt: 'nowhere to be seen' })),
    () => engine.checkpoint(undefined, { edits: [{ find: `Sentence ${pick(12)} `, replace: `Line ${serial} ` }] }),
    () =>
      engine.call({
        action: 'steer',
        correction: `Turn ${serial}.`,
        sourcePolicy: { blockedWebHosts: pick(3) ? [] : ['a.example'] },
      }),
    () => engine.call({ action: 'status' }),
    () => engine.call({ action: pick(4) ? 'resume' : 'stop' }),
    () => engine.call({ action: pick(4) ? 'resume' : 'complete' }),
  ]
  await steps[pick(steps.length)]().catch((error) => assert.ok(error.code, error))
}

test('a log that is cut or corrupted gives the same state, an earlier one, or a reported gap', async () => {
  for (let seed = 0; seed < 12; seed++) {
    const pick = seeded(seed)
    const engine = await Engine.started()
    const states = new Map([[1, await snapshot(engine)]])
    for (let serial = 0; serial < 24; serial++) {
      await randomStep(engine, pick, serial)
      if (pick(6) === 0) assert.deepEqual(await engine.restart(), [])
      const now = await snapshot(engine)
      states.set(now.state.revision, now)
    }
    const [log, last] = [engine.log, await snapshot(engine)]
    const restored = async (entries) => ({ notices: await engine.restart(entries), now: await snapshot(engine) })
    const shuffled = log.map((entry) => [pick(1000), entry]).sort(([a], [b]) => a - b)
    assert.deepEqual(await restored(shuffled.map(([, entry]) => entry)), { notices: [], now: last }, `seed ${seed}`)

    for (let trial = 0; trial < 12; trial++) {
      const at = pick(log.length)
      const cut = await restored(log.slice(0, at + 1))
      const revision = Number(log[at].heading.match(/Revision: (\d+)/)[1])
      assert.deepEqual(cut, { notices: [], now: states.get(revision) }, `seed ${seed}`)

      const { heading, record = '' } = log[at]
      const [from, to] = [pick(record.length), pick(record.length)].sort((a, b) => a - b)
      const harms = [
        [{ heading, record: `${record.slice(0, from)}#${record.slice(from + 1)}` }],
        [{ heading, record: record.slice(0, from) + record.slice(to + 1) }],
        [{ heading }],
        at === log.length - 1 ? [{ heading }] : [],
      ]
      const { notices, now } = await restored(log.toSpliced(at, 1, ...harms[pick(harms.length)]))
      if (now) assert.deepEqual(now, states.get(now.state.revision), `seed ${seed}`)
      if (now?.state.revision !== last.state.revision) assert.match(notices.join(), /could be restored/, `seed ${seed}`)
    }
  }
})

test('a record holds one step, and a snapshot comes when the changes outgrow it or the log lacks its parent', async () => {
  const engine = await Engine.started()
  const lines = Array.from({ length: 400 }, (_, index) => `This is sentence ${index}.`)
  await engine.checkpoint(lines.join(' '))
  const shapeAfter = async (step) =>
    (await step) && Object.keys(unwrap(engine.log.at(-1)).step).find((key) => /state|changes/.test(key))
  assert.equal(
    await shapeAfter(engine.checkpoint(undefined, { edits: [{ find: 'sentence 200.', replace: 'new.' }] })),
    'changes',
  )
  const [parent, child] = engine.log.slice(-2).map(unwrap)
  assert.equal(child.step.parent, parent.checksum)
  assert.ok(JSON.stringify(child.step).length < 1000)

  engine.sessionId = 'teammate'
  assert.equal(await shapeAfter(engine.call({ action: 'steer', correction: 'A.' })), 'state')
  assert.equal(await shapeAfter(engine.call({ action: 'steer', correction: 'B.' })), 'changes')
  const rewrites = []
  for (const word of ['x', 'y', 'z']) rewrites.push(await shapeAfter(engine.checkpoint(lines.join(` ${word} `))))
  assert.ok(rewrites.includes('state') && rewrites.includes('changes'))
})

test('after a loss the model is told once, and later steps outrank what was lost', async () => {
  const engine = await Engine.started({ request: 'A long request. '.repeat(200) })
  for (const text of ['One.', 'Two.', 'Three.']) await engine.checkpoint(text)
  const notices = await engine.restart(
    engine.log.with(2, { ...engine.log[2], record: engine.log[2].record.replace('Two', 'Too') }),
  )
  assert.match(
    notices.join('\n'),
    /damaged.*checksum.*\n.*reached revision 4, but only revision 2 could be restored, with Checkpoint 1/,
  )
  assert.match((await engine.book.context({})).task, /only revision 2/)
  assert.deepEqual((await engine.call({ action: 'status' })).issues, notices)
  const next = await engine.checkpoint('Again.')
  assert.deepEqual([next.state.revision, next.issues], [5, []])
  assert.doesNotMatch((await engine.restart()).join(), /could be restored/)
  assert.equal((await engine.stored('artifact')).artifact, 'Again.')
})

test('a record from a newer Raven says so, and a lost Task keeps its id', async () => {
  const engine = await Engine.started()
  const lost = engine.taskId
  const notices = await engine.restart([{ ...engine.log[0], record: JSON.stringify({ kind: KIND, version: 4 }) }])
  assert.match(notices.join('\n'), /newer format \(record version 4\).*upgrade.*\n.*none of it could be restored/)
  await assert.rejects(engine.call({ action: 'status' }), refused('task-not-found', /newer format/))
  assert.notEqual((await engine.call({ action: 'start', outcome: 'learning', request: 'Again.' })).state.taskId, lost)
})

test("a Team's logs meet at the highest revision, and a late one is not dropped in silence", async () => {
  const engine = await Engine.started()
  const [lead, teammate] = [engine.log, []]
  Object.assign(engine, { sessionId: 'teammate', log: teammate })
  for (const correction of ['A.', 'B.']) await engine.call({ action: 'steer', correction })

  engine.sessionId = 'session'
  await engine.restart(lead)
  assert.deepEqual(await engine.book.replay('teammate', teammate), [])
  assert.equal((await engine.call({ action: 'status' })).state.steeringRevision, 2)

  await engine.restart(lead)
  engine.now += 1000
  await engine.checkpoint('Without the steers.')
  assert.match((await engine.book.replay('teammate', teammate)).join(), /reaches revision 3, was not open/)
  assert.equal((await engine.checkpoint('Next.')).state.revision, 4)
})

/** The TypeScript Raven's last real record, brought up to `schemaVersion` as its own migrations would. */
function originalState(schemaVersion) {
  const { state } = readCase('original-events').direct.events.at(-1).data.meta
  state.claims.push({ ...claim('A1', ['S1']), kind: 'analysis' })
  const lists = 'allowedWebHosts blockedWebHosts localRoots llmWikiRoots includedMcpSources excludedMcpSources'.split(
    ' ',
  )
  const upgrades = [
    () => {
      state.sourcePolicy = { ...Object.fromEntries(lists.map((key) => [key, []])), preferPrimary: false }
      const representation = {
        format: 'markdown',
        derivation: 'converted',
        coverage: 'unknown',
        producedBy: 'web_fetch',
      }
      Object.assign(state.sources[0], { resource: { origin: 'web', uri: state.sources[0].url }, representation })
      const routes = [{ provider: 'p', model: 'm', status: 'drafted', chars: 9 }]
      state.drafts = [{ ordinal: 1, instruction: 'Try.', requestedAt: state.startedAt, routes }]
    },
    () => {
      Object.assign(state, { insightCandidates: [], syntheses: [] })
      Object.assign(state.claims[1], { sourceIds: [], legacySourceIds: ['S1'] })
    },
    () => Object.assign(state, { structureMode: 'skip', structureRounds: [], selectedSkeleton: null }),
    () => Object.assign(state, { draftRecovery: null }),
  ]
  for (const upgrade of upgrades.slice(0, schemaVersion - 1)) upgrade()
  return { ...state, schemaVersion }
}

for (const schemaVersion of [1, 2, 3, 4, 5]) {
  test(`a Task of the TypeScript Raven's schema ${schemaVersion} resumes and completes, from each envelope`, async () => {
    const state = originalState(schemaVersion)
    const current = JSON.stringify({ kind: KIND, version: 2, currentTaskId: state.taskId, state })
    for (const record of [
      JSON.stringify({ kind: KIND, version: 1, state }),
      current,
      `<!-- ${KIND} ${Buffer.from(current).toString('base64')} -->`,
    ]) {
      const engine = Object.assign(new Engine(), {
        pages: { [state.sources[0].url]: '<p>Overall, weekend boardings rose 18% in a year.</p>' },
      })
      assert.deepEqual(await engine.restart([{ heading: '', record }]), [])
      assert.equal((await engine.stored('artifact')).artifact, state.latestArtifact)
      await engine.call({ action: 'resume' })
      await engine.checkpoint(state.latestArtifact)
      assert.deepEqual(await engine.restart(), [])
      const done = await engine.call({ action: 'complete', artifact: state.latestArtifact })
      assert.deepEqual(
        [done.status, done.state.finalArtifactSha256],
        ['completed', state.checkpoints[0].artifactSha256],
      )
      assert.match(done.renderedArtifact, /\*\*A1\*\* \(legacy untraced analysis\).*S1/)
    }
  })
}

test('a stored Task that breaks its own rules is reported, not used', async () => {
  for (const [change, pattern] of [
    [{ latestArtifact: 'Changed.' }, /not that of its latest Checkpoint/],
    [{ steering: [] }, /a steer is missing/],
    [{ sources: [] }, /names something unrecorded/],
    [{ phase: 'completed' }, /final hash/],
    [{ schemaVersion: 99 }, /newer format \(Task schema 99\)/],
  ]) {
    const record = JSON.stringify({ kind: KIND, version: 1, state: { ...originalState(5), ...change } })
    assert.match((await new Engine().restart([{ heading: '', record }])).join(), pattern)
  }
})
