// The rows and the installer on later Harness releases. Those are fakes: only the pinned release can be run.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { rowsOfPresetPatch } from '../lib/harness/preset-rows.js'
import * as ledgerRow from '../lib/ledger/index.js'
import * as ravenRow from '../lib/raven/index.js'
import { dshScript } from '../scripts/harness/deployment.js'
import { createHome, installPreset } from '../scripts/harness/home.js'
import { scratch } from './support/harness.js'
import { baseRows, laterDeployment } from './support/later-deployment.js'
import { LaterHarness } from './support/later-harness.js'
import { ravenOf, source } from './support/raven.js'

const withRaven = (shape, services) => new LaterHarness(shape, services).mount(ravenRow, { role: 'agent' })

function addTool(harness, name, execute, render = JSON.stringify, presentationMeta = undefined) {
  const output = { render: (_, value) => [{ type: 'text', text: render(value) }], presentationMeta }
  harness.tools.set(name, { execute: async (args) => execute(args), output })
}

let cited = 0

async function statusOfCited(raven, url, excerpt, more) {
  const sources = [{ ...source(`S${++cited}`, url, excerpt), ...more }]
  const artifact = `So [@${sources[0].sourceId}].`
  const { value, text } = await raven({ action: 'checkpoint', stage: 'read', summary: 'So far.', artifact, sources })
  return value?.state.sources.find(({ sourceId }) => sourceId === sources[0].sourceId)?.status ?? text
}

const RELEASES = {
  '0.1.2': { log: 'events', dispatchEvent: 'tool/code-dispatch', dispatchMeta: false, flatResults: false },
  '0.1.5': { dispatchMeta: false, flatResults: false },
  '0.1.7': { dispatchMeta: false },
  '0.2.1': {},
}

for (const [release, shape] of Object.entries(RELEASES)) {
  test(`in the shapes of ${release}, a Task outlives a restart, and its context is sent once`, async () => {
    for (const nested of [false, true]) {
      const session = withRaven(shape).agent({ nested })
      const raven = ravenOf(session)
      await raven.start()
      await raven.checkpoint('Spring tides follow the new moon.')
      assert.equal((await raven({ action: 'steer' })).isError, true)
      const { state } = (await raven.ok({ action: 'status' })).value
      const { messages, laterField } = await session.step()
      assert.ok(laterField && messages.some(({ content }) => content[0]?.text.includes(raven.taskId)))

      const resumed = withRaven(shape).agent(session.saved())
      assert.deepEqual((await ravenOf(resumed, raven).ok({ action: 'status' })).value.state, state)
      assert.equal(state.revision, 2)
      assert.equal((await resumed.step()).messages.length, 1)
    }
  })
}

test("a dispatch's meta is record enough, and so is its block after an upgrade", async () => {
  for (const [shape, lose] of [
    [{}, (data) => Object.assign(data, { content: [] })],
    [RELEASES['0.1.2'], () => {}],
  ]) {
    const session = withRaven(shape).agent({ nested: true })
    const raven = ravenOf(session)
    await raven.start()
    await raven.checkpoint('First.')
    const saved = session.saved()
    for (const { data } of saved.events) lose(data)
    assert.equal((await ravenOf(withRaven().agent(saved), raven).checkpoint('Second.')).value.state.revision, 3)
  }
})

test('with no way to read the log, no step is accepted, and the turn goes on', async () => {
  const session = withRaven({ log: undefined }).agent()
  assert.equal((await session.step()).messages.length, 1)
  const { isError, text } = await session.call('raven_task', { action: 'start', outcome: 'learning', request: 'Tides' })
  assert.match(text, /cannot read the session log on this Harness release/)
  assert.equal(isError, true)
})

test("relative paths start from the working directory service's folder, or else from the header's", async () => {
  const [first, current] = [scratch(), scratch()]
  for (const [service, folder] of [
    [{ get: (session) => (session.header.cwd === first ? current : undefined) }, current],
    [{}, first],
  ]) {
    writeFileSync(join(folder, 'notes.md'), 'The ferry runs hourly.\n')
    const harness = withRaven({}, { workingDirectory: service }).mount(ledgerRow)
    const read = {
      path: join(folder, 'notes.md'),
      totalLines: 1,
      lines: [{ number: 1, text: 'The ferry runs hourly.' }],
    }
    addTool(
      harness,
      'read',
      () => read,
      undefined,
      () => read,
    )
    const session = harness.agent({ cwd: first })
    const raven = ravenOf(session)
    await raven.start({ sourcePolicy: { localRoots: [pathToFileURL(folder).href] } })
    await session.call('read', { file_path: 'notes.md' })
    assert.equal(await statusOfCited(raven, 'notes.md', 'The ferry runs hourly.'), 'reachable')
    assert.equal((await session.call('evidence_add', { origin: 'notes.md' })).value.ok, true)
    assert.ok(existsSync(join(folder, '.research-ledger')))
  }
})

test('a resource that read_mcp_resource gave is evidence of its own server, and of no file', async () => {
  const folder = scratch()
  const file = pathToFileURL(join(folder, 'beta.pdf')).href
  const text = 'Beta left in June.'
  const values = [
    [({ uri }) => ({ contents: [{ uri, text }] }), () => '(a resource)'],
    [() => text, String],
    [() => ({ content: [{ text }] }), () => text],
  ]
  for (const [index, [execute, render]] of values.entries()) {
    const harness = withRaven()
    addTool(harness, 'read_mcp_resource', execute, render)
    let session = harness.agent({ cwd: folder, nested: index === 1 })
    const started = ravenOf(session)
    await started.start({ sourcePolicy: { includedMcpSources: ['crm', 'other'], localRoots: [folder] } })
    await session.call('read_mcp_resource', { server: 'crm', uri: 'mcp://crm/beta' })
    await session.call('read_mcp_resource', { server: 'files', uri: file })
    if (index > 0) session = withRaven().agent(session.saved())
    const raven = ravenOf(session, started)
    assert.equal(await statusOfCited(raven, 'mcp://crm/beta', text), 'reachable')
    const representation = {
      format: 'markdown',
      derivation: 'converted',
      coverage: 'unknown',
      producedBy: 'read_mcp_resource',
    }
    for (const [url, more] of [['mcp://crm/acme'], ['mcp://other/beta'], [file, { representation }]]) {
      assert.match(await statusOfCited(raven, url, text, more), /^(unavailable|failed)$/, url)
    }
  }
})

test('a job is owned by an id, and gives its output through its handle', async () => {
  const started = []
  const jobs = {
    start({ kind, owner, run }) {
      if (typeof owner !== 'string') throw new Error('unknown owner')
      const job = { kind, owner, output: '' }
      job.done = run({ append: (text) => Object.assign(job, { output: job.output + text }) }).done
      return `${kind}-${started.push(job)}`
    },
  }
  const session = new LaterHarness({}, { jobs }).mount(ledgerRow).agent({ cwd: scratch() })
  const text = 'The ferry runs hourly.'
  const { evidenceId } = (await session.call('evidence_add', { origin: 'timetable', content: text })).value
  const { value, text: shown } = await session.call('research_report', {
    topic: 'Ferries',
    sections: [{ heading: 'Times', paragraphs: [{ text, claimIds: ['c1'] }] }],
    claims: [{ id: 'c1', text, evidenceIds: [evidenceId] }],
    background: true,
  })
  assert.equal(value?.jobId, 'research-report-1', shown)
  assert.equal((await started[0].done).status, 'completed')
  await started[1].done
  assert.deepEqual(
    started.map(({ kind, owner }) => [kind, owner]),
    ['research-report', 'research-report-verify'].map((kind) => [kind, session.agent.id]),
  )
  const [report] = /\S*research-reports\S*?\d{8}-\d{6}/.exec(started[0].output)
  assert.match(readFileSync(join(report, 'verifier-note.md'), 'utf8'), /## Verifier job/)
})

test('without `settings.register`, the row says so and works from its own config', async () => {
  for (const settings of [{}, { describe: () => [{ ns: 'another', user: { proseLayout: 'sentence-per-line' } }] }]) {
    const harness = new LaterHarness({}, { settings }).mount(ravenRow, { proseLayout: 'as-written' })
    assert.match(harness.warnings.join(), /takes no settings card/)
    const raven = ravenOf(harness.agent())
    await raven.start()
    assert.match((await raven.checkpoint('One sentence is here. Another follows it.')).text, /here\. Another/)
  }
})

test('where presets are rows, the installer prints them, writes nothing and does not report success', async () => {
  const home = join(scratch(), 'home')
  await createHome(home)
  const options = { check: false, cwd: laterDeployment(), env: { PATH: '' } }
  const { status, stdout, stderr } = await installPreset(home, ['--with-squeeze'], options)
  assert.match(stderr, /nothing was installed.*\n.*Add the rows above to .*cordis\.patch\.yml/)
  assert.deepEqual([status, existsSync(join(home, '.agent-presets'))], [1, false])

  const require = createRequire(dshScript())
  const schema = require('@deepseek-ai/cordis-plugin-include').entryListSchema
  const parse = (text) => require('js-yaml').load(text, { schema })
  const [{ name, config }] = parse(stdout)[0].insert
  assert.deepEqual([name, config.id], ['@deepseek-ai/dsh-agent-preset', 'raven'])
  assert.deepEqual(config.plugins.slice(0, -1), parse(baseRows()))
  assert.deepEqual(
    config.plugins.at(-1).config.map((row) => row.name),
    ['dsh-raven-research', 'dsh-raven-research/squeeze'],
  )
  const missing = await installPreset(home, ['--base', 'nope'], options)
  assert.match(missing.stderr, /No base rows were found in .*nope\.patch\.yml/)
  assert.deepEqual([missing.status, missing.stdout], [1, ''])
})

test('the rows under `plugins` are found at any margin, and nothing after them', () => {
  assert.equal(rowsOfPresetPatch('  plugins: # all\n  - a: 1\n    b: 2\n  order: 1\n- c'), '- a: 1\n  b: 2\n')
  assert.equal(rowsOfPresetPatch('  plugins:\n# note\n\n    - a'), '# note\n\n- a')
  assert.equal(rowsOfPresetPatch('  plugins: []\n'), undefined)
})
