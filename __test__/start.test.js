import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { checkout, environment, run } from '../scripts/harness/deployment.js'
import { presetFile } from '../scripts/harness/home.js'
import { startModel } from '../scripts/harness/model.js'
import { Session } from '../scripts/harness/session.js'
import { WebProcess } from '../scripts/harness/web-process.js'
import { scratch, startPages, until } from './support/harness.js'

const script = join(checkout, 'scripts', 'start.js')

test('without a key, `npm start` takes the example Task to Completion', async () => {
  const { stdout } = await run(process.execPath, [script, '--directory', scratch()], { env: { FORCE_COLOR: '0' } })
  const story = [
    'THE MODEL IS SCRIPTED',
    'Checkpoint 1',
    'Groundings fell from 412 to 157',
    'Checkpoint refused',
    'explain most of its decline',
    'The nearest passage',
    'lamps may explain less than half',
    'Checkpoint 2',
    'records your steer',
    'Completed',
    '# Rent the filters',
    '## Sources',
  ]
  assert.match(stdout, new RegExp(story.join('.*'), 's'))
})

test('with a key, `npm start` serves the web UI in Raven mode, and keeps its home', async (t) => {
  const [directory, model, pages] = [scratch(), await startModel(), await startPages()]
  t.after(() => [model, pages].map((server) => server.close()))
  const urls = { DEEPSEEK_BASE_URL: model.origin, DEEPSEEK_SEARCH_BASE_URL: pages.origin }

  async function start() {
    const args = [script, '--directory', directory, '--port', '0', '--no-open']
    const env = environment({ DEEPSEEK_API_KEY: 'scripted', ...urls })
    const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] })
    t.after(() => child.kill('SIGKILL'))
    const web = new WebProcess()
    child.stdout.on('data', (text) => {
      web.output += text
    })
    await until(() => web.output.includes('Ctrl-C') || child.exitCode !== null)
    web.url = /dsh web: (\S+)/.exec(web.output)[1]
    const stop = async () => {
      child.kill('SIGINT')
      assert.deepEqual(await once(child, 'exit'), [0, null])
    }
    return { model, stop, rpc: (method, payload) => web.rpc(method, payload) }
  }

  const first = await start()
  const { sessionId, agentPreset } = await first.rpc('session.create', { cwd: directory })
  assert.equal(agentPreset, 'raven')
  const session = new Session(first, sessionId)
  assert.match((await session.call('web_fetch', { url: pages.add('/local', 'Private.') })).text, /public-only/)
  const started = await session.call('raven_task', { action: 'start', outcome: 'research', request: 'Why?' })
  assert.equal(started.value.status, 'active')
  await first.stop()

  const preset = presetFile(join(directory, 'home'))
  appendFileSync(preset, '# My own note.\n')
  const second = await start()
  const status = await new Session(second, sessionId).call('raven_task', { action: 'status' })
  assert.equal(status.value.state.taskId, started.value.state.taskId)
  assert.match(readFileSync(preset, 'utf8'), /My own note/)
  await second.stop()
})
