// A fake of the Harness releases that cannot be installed, with each seam in the shape that is reported for them.
// It runs the real rows in this process. docs/harness.md lists the shapes.
import { randomUUID } from 'node:crypto'
import { textOf } from '../../lib/harness/types.js'

/** Each shape that differs between those releases, with the latest as the default. */
const LATEST = {
  dispatchEvent: 'tool/ptc-dispatch',
  /** Whether `presentationMeta` runs for a nested call. */
  dispatchMeta: true,
  /** Whether a result is a `tool` message, rather than a block inside a message. */
  flatResults: true,
  /** `events`, `snapshotEvents`, or nothing. */
  log: 'snapshotEvents',
}

export class LaterHarness {
  tools = new Map()
  warnings = []
  #listeners = []
  #logs = new WeakMap()

  /** @param {Partial<typeof LATEST>} [shape] @param {Record<string, unknown>} [services] */
  constructor(shape = {}, services = {}) {
    this.shape = { ...LATEST, ...shape }
    this.ctx = {
      tools: { register: (tool) => this.tools.set(tool.name, tool) },
      systemPrompt: { section() {} },
      logger: { warn: (text) => this.warnings.push(text) },
      get: (name) => services[name],
      provide: (name, service) => Object.assign(services, { [name]: service }),
      inject: (names, apply) => names.every((name) => services[name]) && apply(this.ctx),
      effect: (start) => start(),
      on: (event, listener, { prepend } = {}) => {
        const entry = { event, listener }
        this.#listeners[prepend ? 'unshift' : 'push'](entry)
        return () => {
          this.#listeners = this.#listeners.filter((other) => other !== entry)
        }
      },
    }
    this.ctx.root = this.ctx
  }

  mount(row, config = {}) {
    row.apply(this.ctx, row.Config(config))
    return this
  }

  /** An agent, with the `call` of the rig's sessions. `events` is the log of a session that is resumed. */
  agent({ id = randomUUID(), cwd, events = [], nested = false } = {}) {
    const readers = { events: { events }, snapshotEvents: { snapshotEvents: () => [...events] } }
    const agent = { id, session: { header: { cwd }, ...readers[this.shape.log] } }
    this.#logs.set(agent, events)
    return {
      agent,
      events,
      call: (name, args) => this.#call(agent, name, args, nested),
      step: () => this.#step(agent),
      saved: () => ({ id, cwd, nested, events: JSON.parse(JSON.stringify(events)) }),
    }
  }

  #append(agent, type, data) {
    const events = this.#logs.get(agent)
    events.push({ type, seq: events.length, data, surfaceOp: 'append' })
  }

  #waterfall(event, args, last) {
    const listeners = this.#listeners.filter((entry) => entry.event === event)
    const next = async () => (listeners.length > 0 ? listeners.shift().listener(...args, next) : last)
    return next()
  }

  async #step(agent) {
    const prompt = { role: 'user', content: [], source: { kind: 'user' } }
    const entering = { kind: 'enter', messages: [prompt], laterField: true }
    const decision = await this.#waterfall('agent/pre-step', [{ agent, step: 1 }], entering)
    for (const message of decision.messages) {
      if (message.source.kind === 'plugin') throw new Error('the source kind "plugin" breaks the session')
      this.#append(agent, 'user/message', message)
    }
    return decision
  }

  async #call(agent, name, args, nested) {
    const tool = this.tools.get(name)
    const callId = `${randomUUID()}${nested ? ':ptc:1' : ''}`
    const { signal } = new AbortController()
    const exec = { callId, name, arguments: args, agent, signal, parent: nested ? 'program' : undefined }
    const result = await tool.execute(args, exec).then(
      (value) => ({
        isError: false,
        value,
        content: tool.output.render(args, value),
        meta: !nested || this.shape.dispatchMeta ? tool.output.presentationMeta?.(args, value) : undefined,
      }),
      (error) => ({ isError: true, content: [{ type: 'text', text: error.message }] }),
    )
    result.content = tool.finalizeContent?.(exec, result) ?? result.content
    for (const { event, listener } of this.#listeners) if (event === 'tools/result') listener(exec, result)

    const { isError, content, meta } = result
    if (nested) {
      const logged = await this.#waterfall('tools/ptc-dispatch-log', [{ subCallId: callId, agent }], content)
      const data = { subCallId: callId, name, arguments: args, isError, content: logged, meta }
      this.#append(agent, this.shape.dispatchEvent, data)
    } else {
      const outcome = { toolCallId: callId, content, isError }
      const message = this.shape.flatResults ? { role: 'tool', ...outcome } : { content: [outcome] }
      this.#append(agent, 'tool/call', { callId, name, arguments: JSON.stringify(args) })
      this.#append(agent, 'tool/result', { message, meta })
    }
    return { ...result, text: textOf(content) }
  }
}
