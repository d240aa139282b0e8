// A wiki on a pretend disk, and Tasks to put in it.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { claim, Engine } from './engine.js'

export const sha256 = (text) => createHash('sha256').update(text).digest('hex')

export function page(fields, body) {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${value}\n`)
  return `---\n${lines.join('')}---\n${body}`
}

export const concept = (title, body, more) => page({ title, type: 'concept', confidence: 'high', ...more }, body)

export class Wiki {
  constructor(disk = {}, engine = new Engine()) {
    this.disk = { ...disk }
    this.engine = engine
  }

  plan(action, args) {
    return this.engine.workspace({ action, root: '/project', ...args }, this.disk)
  }

  /** Writes a plan's pages, after checking its preconditions without Raven's help. */
  write({ pages, preconditions }) {
    for (const { path, expected } of preconditions) {
      assert.equal(path in this.disk ? `sha256:${sha256(this.disk[path])}` : 'absent', expected, path)
    }
    for (const { path, content } of pages) this.disk[path] = content
  }

  async apply(action, args) {
    const plan = await this.plan(action, args)
    this.write(plan)
    return plan
  }

  async export(args) {
    const { wiki } = await this.engine.call({ action: 'export', ...args })
    for (const { path, content } of wiki.pages) this.disk[path] ??= content
  }

  /** Each issue as "code path". */
  async faults() {
    return (await this.plan('health')).health.issues.map(({ code, path }) => `${code} ${path}`)
  }

  /** Completes a Task that cites one page. Gives its id. */
  async completeTask(finding = 'the restore took 42 minutes', { title, ...more } = {}) {
    const { engine } = this
    await engine.call({ action: 'start', outcome: 'research', request: 'Find out.', structureMode: 'skip' })
    const source = engine.source('S1', finding, { url: `https://a.example/${engine.taskId}`, ...(title && { title }) })
    await engine.checkpoint(`We found that ${finding} [@S1].`, {
      sources: [source],
      claims: [claim('C1', ['S1'])],
      ...more,
    })
    await engine.call({ action: 'complete' })
    return engine.taskId
  }

  grow(taskId, title = 'Restore time') {
    return this.apply('grow', { taskId, pageType: 'concept', title })
  }
}
