// A scripted stand-in for DeepSeek's chat API.
import { json } from 'node:stream/consumers'
import { sendJson, serve } from './loopback.js'

/**
 * @typedef {object} ModelRequest
 * @property {string} [sessionId]
 * @property {string} model
 * @property {string} system The system prompt.
 * @property {{name: string, description: string, parameters: object}[]} tools
 * @property {{role: string, content: string}[]} messages Without the system prompt.
 * @property {boolean} isStep Whether an agent's turn sent it, and not titling, compaction or a plugin.
 * @property {object} body The request as sent.
 *
 * @typedef {{id: string, name: string, args: object | string}} ToolCall String `args` are sent as they are.
 * @typedef {string | {text?: string, calls?: ToolCall[], finish?: string} | {status: number, error: string}} Reply
 * @typedef {(request: ModelRequest) => Reply | Promise<Reply>} Script
 */

export async function startModel() {
  /** @type {Map<string, Script>} */
  const byModel = new Map()
  const open = new Set()
  const model = {
    /** @type {ModelRequest[]} Every request, oldest first. */
    requests: [],
    /** How many requests are still open: neither answered, nor given up by the Harness. */
    waiting: () => open.size,
    /** @type {Map<string, Script>} The script of each session that is in a turn. */
    turns: new Map(),
    /** @type {Script} Answers everything else: titles, compaction, subagents. */
    fallback: () => 'Scripted reply.',
    /** Answers every request for one model id, such as a plugin's `ctx.llm` calls. @param {string} id @param {Script} script */
    answer: (id, script) => void byModel.set(id, script),
    ...(await serve(async (incoming, response) => {
      const request = describe(await json(incoming), incoming.headers)
      model.requests.push(request)
      open.add(response.once('close', () => open.delete(response)))
      const script = byModel.get(request.model) ?? (request.isStep && model.turns.get(request.sessionId))
      send(response, await (script || model.fallback)(request), request)
    })),
  }
  return model
}

/** @returns {ModelRequest} */
function describe(body, headers) {
  const isSystem = ({ role }) => role === 'system'
  const tools = (body.tools ?? []).map((tool) => tool.function)
  return {
    sessionId: headers['x-deepseek-harness-session-id'],
    model: body.model,
    system: body.messages.find(isSystem)?.content ?? '',
    tools,
    messages: body.messages.filter((message) => !isSystem(message)),
    isStep: tools.length > 0 && !headers['x-deepseek-harness-compact'],
    body,
  }
}

/** @param {import('node:http').ServerResponse} response @param {Reply} reply @param {ModelRequest} request */
function send(response, reply, request) {
  if (reply.error) return sendJson(response, { error: { message: reply.error } }, reply.status)
  const { text, calls, finish = calls ? 'tool_calls' : 'stop' } = typeof reply === 'string' ? { text: reply } : reply
  const delta = {
    content: text,
    tool_calls: calls?.map(({ id, name, args }, index) => ({
      index,
      id,
      type: 'function',
      function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
    })),
  }
  // The Harness decides when to prune from these counts, so they follow the real sizes.
  const tokens = (value) => Math.ceil(JSON.stringify(value).length / 4)
  const usage = { prompt_tokens: tokens(request.body), completion_tokens: tokens(delta) }
  const chunks = [
    { choices: [{ index: 0, delta }] },
    { choices: [{ index: 0, delta: {}, finish_reason: finish }], usage },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`)
}
