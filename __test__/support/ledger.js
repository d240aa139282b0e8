// The ledger row on a stand-in for the Harness, for tests of its rules and its files.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { apply } from '../../lib/ledger/index.js'

export const SURVEY = 'The survey counted 412 burrows. Margin was 25%. Kim called the site "largely undisturbed".'

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')

export function readLines(...path) {
  return readFileSync(join(...path), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
}

/** @param {string} workspace @param {object} [config] @param {object} [services] What `ctx.get` finds. */
export function mountLedger(workspace, config = {}, services = {}) {
  const tools = new Map()
  const ctx = {
    tools: { register: (tool) => tools.set(tool.name, tool) },
    systemPrompt: { section() {} },
    logger: console,
    get: (name) => services[name],
    provide: (name, service) => Object.assign(services, { [name]: service }),
    effect: (start) => start(),
  }
  apply(ctx, config)
  const call = { agent: { id: 'session', session: { header: { cwd: workspace } } } }
  const tool = (name) => (args, signal) => tools.get(name).execute(args ?? {}, { ...call, signal })
  return {
    tools,
    call,
    workspace,
    root: join(workspace, '.research-ledger'),
    service: services.researchReport,
    add: tool('evidence_add'),
    report: tool('research_report'),
    query: tool('ledger_query'),
    trail: tool('research_trail'),
  }
}

/** A report with a paragraph for each claim. The claims are c1, c2 and so on, and all bind `evidenceIds`. */
export function reportOf(texts, evidenceIds, more = {}) {
  const claims = texts.map((text, at) => ({ id: `c${at + 1}`, evidenceIds, ...(text.text ? text : { text }) }))
  const paragraphs = claims.map(({ id, text }) => ({ text, claimIds: [id] }))
  return { topic: 'Petrel survey', sections: [{ heading: 'Findings', paragraphs }], claims, ...more }
}

export const statuses = ({ verdicts }) => verdicts.map(({ status }) => status)
