// Raven in a real Harness session.
import assert from 'node:assert/strict'

export const MODES = { direct: 'standard', code: 'code' }

/** Calls `raven_task` on a session or within a turn, remembering the Task's id. */
export function ravenOf(caller, known = {}) {
  const raven = async (args, through = caller) => {
    const result = await through.call('raven_task', args.action === 'start' ? args : { taskId: raven.taskId, ...args })
    const [, taskId, phase, revision] = result.text.match(/^Task: (\S+) .* Phase: (\S+) \| Revision: (\d+)$/m) ?? []
    raven.taskId = taskId ?? raven.taskId
    // What the model learns: the text of a direct call, or the value of a nested one.
    const shown = result.value ? JSON.stringify(result.value) : result.text
    return { ...result, phase, revision: Number(revision), shown }
  }
  raven.taskId = known.taskId
  raven.ok = async (args, through) => {
    const result = await raven(args, through)
    assert.equal(result.isError, false, result.text)
    return result
  }
  raven.start = (more, through) =>
    raven.ok(
      { action: 'start', outcome: 'general-writing', request: 'Write.', structureMode: 'skip', ...more },
      through,
    )
  raven.checkpoint = (artifact, more, through) =>
    raven.ok({ action: 'checkpoint', stage: 'read', summary: 'So far.', artifact, ...more }, through)
  return raven
}

export function source(sourceId, url, excerpt) {
  return { sourceId, url, title: `Report ${sourceId}`, locator: 'Summary', excerpt }
}

/** The texts of the messages that Raven added to a session. */
export async function injected(session) {
  const messages = (await session.events()).filter(({ type }) => type === 'user/message').map(({ data }) => data)
  return messages
    .filter(({ source }) => source.kind === 'plugin:dsh-raven-research')
    .map(({ content }) => content[0].text)
}

/** Takes a Task from its start to Completion, on a session or within a turn. */
export async function completeTask(caller) {
  const raven = ravenOf(caller)
  await raven.start()
  assert.match(
    (await raven.checkpoint('The tide turns. It turns again.')).shown,
    /The tide turns\.(\n|\\n)It turns again\./,
  )
  assert.equal((await raven.ok({ action: 'complete' })).phase, 'completed')
}
