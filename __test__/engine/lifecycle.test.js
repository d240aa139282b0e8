import assert from 'node:assert/strict'
import { test } from 'node:test'
import { claim, Engine, refused } from '../support/engine.js'

const research = { outcome: 'research' }

test('one Task is active at a time, and a stopped one resumes', async () => {
  const engine = await Engine.started()
  const first = engine.taskId
  const start = () => engine.call({ action: 'start', outcome: 'learning', request: 'Another.' })
  await assert.rejects(start(), refused('task-already-active', new RegExp(first)))
  await engine.checkpoint('A draft.')
  const stopped = await engine.call({ action: 'stop', reason: 'Lunch.' })
  assert.deepEqual([stopped.status, stopped.state.revision, stopped.renderedArtifact], ['stopped', 3, 'A draft.'])
  assert.equal((await engine.call({ action: 'stop' })).durableState, false)
  await assert.rejects(engine.checkpoint('More.'), refused('task-phase', /resume/))

  const second = await start()
  assert.match(second.state.taskId, /^rvn-[0-9a-f]{12}-2$/)
  assert.match(second.issues[0], /structureMode/)
  await assert.rejects(engine.call({ action: 'resume', taskId: first }), refused('task-already-active'))
  assert.equal((await engine.call({ action: 'status', taskId: first })).currentTaskId, second.state.taskId)
  await engine.call({ action: 'stop', taskId: second.state.taskId })

  const refocused = await engine.call({ action: 'stop', taskId: first })
  assert.deepEqual([refocused.durableState, refocused.state.revision], [true, 3])
  await engine.restart()
  assert.equal((await engine.call({ action: 'status', taskId: undefined })).state.taskId, first)
  assert.equal((await engine.call({ action: 'resume' })).state.revision, 4)
  assert.equal((await engine.call({ action: 'complete' })).status, 'completed')
  for (const action of ['stop', 'resume', 'complete'])
    await assert.rejects(engine.call({ action }), refused('task-phase', /final/))
})

test('an Outcome sets the evidence floor', async () => {
  const floors = {
    research: 'required',
    'academic-writing': 'required',
    'general-writing': 'optional',
    learning: 'optional',
  }
  for (const [outcome, grounding] of Object.entries(floors)) {
    const engine = await Engine.started({ outcome })
    const context = { sources: [engine.source('S1')], claims: [claim('C1', ['S1'], { importance: 'context' })] }
    assert.equal((await engine.checkpoint('Text.', context)).state.grounding, grounding)
    const { status, state } = await engine.call({ action: 'complete' })
    assert.deepEqual([status, state.revision], grounding === 'required' ? ['needs-revision', 2] : ['completed', 3])
  }
})

test('research does not start where nothing could be verified', async () => {
  const blind = { unavailable: { fetch: 'no provider' } }
  await assert.rejects(Engine.started(research, blind), refused('invalid-value', /no provider.*localRoots/))
  await assert.rejects(
    Engine.started(research, { settings: { sourceVerification: 'structural-only' } }),
    /structural-only/,
  )
  assert.ok((await Engine.started({ ...research, sourcePolicy: { localRoots: ['/notes'] } }, blind)).taskId)
  assert.ok((await Engine.started({ ...research, grounding: 'optional' }, blind)).taskId)
})

test('Completion is on the latest Checkpoint, and lists every reason why not', async () => {
  const engine = await Engine.started(research)
  assert.match((await engine.call({ action: 'complete' })).issues[0], /No Checkpoint/)
  await engine.checkpoint('One. Two.')
  await engine.call({ action: 'steer', correction: 'Cite something.' })
  const { status, issues, durableState } = await engine.call({ action: 'complete', artifact: 'Three.' })
  assert.deepEqual([status, durableState, issues.length], ['needs-revision', false, 3])
  assert.match(issues.join(), /steered.*differs.*Grounding/)

  await engine.checkpoint('One [@S1]. Two.', { sources: [engine.source('S1')], claims: [claim('C1', ['S1'])] })
  engine.settings = { proseLayout: 'as-written' }
  assert.match(
    (await engine.call({ action: 'complete', artifact: 'One [@S1]. Two.' })).issues[0],
    /proseLayout was sentence-per-line/,
  )
  engine.settings = {}
  const done = await engine.call({ action: 'complete', artifact: 'One [@S1].\r\nTwo.\n' })
  assert.equal(done.status, 'completed')
  assert.equal(done.state.finalArtifactSha256, done.state.verification.artifactSha256)
  assert.equal(done.verificationScope.semanticEntailment, 'not-assessed')
})

test('of two steps begun together, the later commit is refused', async () => {
  const engine = await Engine.started()
  const steps = await Promise.all(['A', 'B'].map((correction) => engine.begin({ action: 'steer', correction })))
  await Promise.all(steps.map((step) => step.finish()))
  steps[0].commit()
  assert.throws(() => steps[1].commit(), refused('task-phase'))
  assert.deepEqual(
    (await engine.stored('steering')).steering.map(({ correction }) => correction),
    ['A'],
  )
})

test('the context changes only when the model has something new to know', async () => {
  const engine = new Engine()
  assert.deepEqual(await engine.book.context({ guidance: 'off' }), {})
  assert.match((await engine.book.context({})).guidance, /^<raven_guidance>/)
  await engine.call({ action: 'start', outcome: 'learning', request: 'Teach closures.' })
  const contextAfter = async (step) => (await step) && (await engine.book.context({})).task
  const first = await contextAfter(engine.checkpoint('One.'))
  assert.match(first, /Teach closures/)
  assert.equal(await contextAfter(engine.checkpoint('Two.')), first)
  assert.match(
    await contextAfter(engine.call({ action: 'steer', correction: 'Use Rust.' })),
    /Use Rust.*\n.*follows the last steer/,
  )
  assert.match(await contextAfter(engine.call({ action: 'stop' })), /is stopped/)
  assert.match(engine.book.recoveryNote(), /stopped at revision 5, with 2 Checkpoints.*\nNext: Call resume/)
})
