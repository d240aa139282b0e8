import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Engine, refused } from '../support/engine.js'
import { assertExpected, readCase } from '../support/task-cases.js'

for (const name of ['01-web-research', '02-structure-studio', '03-local-file']) {
  test(`${name}, replayed after every call`, async () => {
    const { ownerId, config, fixtures, calls } = readCase(`tasks/${name}`)
    const engine = Object.assign(new Engine(ownerId), { settings: config })
    if (!fixtures.web) engine.unavailable = { fetch: 'there is no provider' }
    for (const { url, body } of fixtures.web ?? []) engine.pages[url] = body.content
    if (fixtures.sessionEvents) {
      const [{ data: call }, { data: result }] = fixtures.sessionEvents
      engine.tools.push({
        ...call,
        arguments: JSON.parse(call.arguments),
        text: result.message.content[0].content[0].text,
      })
    }
    for (const { at, tool, args, expect } of calls) {
      engine.now = Date.parse(at)
      if (expect.error) {
        await assert.rejects(engine.call(args), refused(expect.error))
        continue
      }
      const value = await (tool === 'raven_task' ? engine.call(args) : engine.workspace(args))
      assert.deepEqual(await engine.restart(), [])
      assertExpected(expect, value, await engine.stored('artifact', 'sources', 'checkpoints'))
    }
  })
}
