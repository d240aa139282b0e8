// What the installer writes, mounted by the real Harness.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { harnessPackage, installHarness, run } from '../scripts/harness/deployment.js'
import { dshPlugin, installPreset, presetFile, tarball } from '../scripts/harness/home.js'
import { boot, scratch } from './support/harness.js'
import { persona, writePreset } from './support/presets.js'
import { completeTask } from './support/raven.js'
import { NEWER, newerBuild } from './support/tarball.js'

/** Completes a Task in a new session, and gives what the model was sent. */
async function runTask(harness) {
  const session = await harness.session()
  await session.turn('Why are there tides?', completeTask)
  return { ...session.lastRequest, toolNames: session.lastRequest.tools.map(({ name }) => name) }
}

test('`dsh plugin add` and the installer give Raven mode at the first boot, and leave other modes alone', async (t) => {
  const home = join(scratch(), '研究 home')
  const added = await dshPlugin(home, 'add', await tarball())
  assert.doesNotMatch(added.stdout + added.stderr, /warn/i)
  await dshPlugin(home, 'exec', 'dsh-raven-install-preset')
  assert.equal(existsSync(join(home, 'profiles', 'node_modules')), false)

  const harness = await boot(t, { home })
  const { presets } = await harness.rpc('agentPreset.list')
  assert.equal(presets.find(({ id }) => id === 'raven').name, 'Raven 研究模式')
  const { toolNames, system } = await runTask(harness)
  assert.deepEqual(toolNames, ['run_code'])
  assert.match(system, /You are a coding agent/)

  const other = await harness.session({ preset: 'code' })
  await other.turn('Hello.')
  assert.doesNotMatch(JSON.stringify(other.lastRequest.body).replaceAll('raven-test-', ''), /raven/i)
  assert.match((await dshPlugin(home, 'exec', 'dsh-raven', 'install')).stdout, /already up to date/)
})

for (const layout of ['hoisted', 'isolated']) {
  test(`\`pnpm add\` in a deployment root with the ${layout} layout gives Raven mode, upgrades and uninstalls`, async (t) => {
    const directory = scratch()
    const [root, home] = [join(directory, '部署 root'), join(directory, 'home')]
    await installHarness(root, layout)
    await run('pnpm', ['add', '--prefer-offline', await tarball()], { cwd: root })
    const inRoot = { cwd: root, env: { DSH_HOME: home } }
    const { stdout, stderr } = await run('pnpm', ['exec', 'dsh-raven-install-preset'], inRoot)
    assert.match(stdout, /inherits code\)/)
    // pnpm's own folder for the package changes at the next upgrade.
    assert.doesNotMatch(readFileSync(presetFile(home), 'utf8'), /name:.*\.pnpm/)
    const harness = await boot(t, { home, root })
    assert.match((await runTask(harness)).system, /You are a coding agent/)

    // The command that it prints gets the view's script listed, and is then no longer advised.
    const listsView = async () => (await (await fetch(harness.web.url)).text()).includes('dsh-raven-research/client.js')
    assert.equal(await listsView(), false)
    await harness.restart('SIGKILL', async () => {
      await run('sh', ['-c', `pnpm exec ${/dsh plugin .*/.exec(stderr)[0]}`], inRoot)
      // The mode and the profile's link both outlast an upgrade.
      await run('pnpm', ['remove', 'dsh-raven-research'], inRoot)
      await run('pnpm', ['add', '--prefer-offline', await newerBuild(join(directory, 'newer.tgz'))], inRoot)
    })
    assert.equal(await listsView(), true)
    assert.ok((await runTask(harness)).system.includes(NEWER))
    assert.doesNotMatch((await run('pnpm', ['exec', 'dsh-raven-install-preset'], inRoot)).stderr, /dsh plugin/)

    await harness.restart('SIGKILL', async () => {
      rmSync(dirname(presetFile(home)), { recursive: true })
      await run('pnpm', ['exec', 'dsh', 'plugin', '--profile', 'web', 'remove', 'dsh-raven-research'], inRoot)
      await run('pnpm', ['remove', 'dsh-raven-research'], inRoot)
    })
    assert.equal(await listsView(), false)
  })
}

test('a running Harness follows the mode', async (t) => {
  const harness = await boot(t)
  const reinstall = (...flags) => installPreset(harness.home, ['--force', ...flags])
  const userRoot = join(harness.home, '.agent-presets')

  await t.test('the shipped preset is byte-identical after rows fail to mount', async () => {
    const shipped = join(harnessPackage('dsh'), 'config/agent-presets/standard/agent.cordis.yml')
    const before = readFileSync(shipped)
    const faults = [
      (rows) => rows.push({ id: 'collides', name: '@deepseek-ai/dsh-tool-web' }),
      ([base]) => Object.assign(base.config, { patches: [{ insert: [{ id: 'missing', name: 'no-such-plugin' }] }] }),
      ([base]) => Object.assign(base.config, { patches: [{ id: 'tool-web', config: { fetch: 'maybe' } }] }),
      (_, raven) => Object.assign(raven.config, { guidance: 'loud' }),
    ]
    for (const fault of faults) {
      await reinstall('--base', 'standard')
      harness.editPreset(fault)
      await assert.rejects(harness.session(), { code: 'agent-preset-invalid' })
    }
    await reinstall('--base', 'standard')
    assert.ok((await runTask(harness)).toolNames.includes('read'))
    await harness.restart()
    assert.deepEqual(readFileSync(shipped), before)
  })

  await t.test('a wrong base is named in the mount error', async () => {
    const cases = [
      [{ base: 'nope' }, /"nope" was not found.*nope.agent\.cordis\.yml/s],
      [{ base: 'raven' }, /"raven" inherits itself/],
      [{ base: '../code' }, /base must be a preset id/],
      [{ roots: 'presets' }, /roots must be a list/],
    ]
    for (const [config, message] of cases) {
      harness.editPreset(([base]) => Object.assign(base, { config }))
      await assert.rejects(harness.session(), message)
    }
  })

  await t.test('a snapshot mounts', async () => {
    await reinstall('--snapshot')
    assert.deepEqual((await runTask(harness)).toolNames, ['run_code'])
  })

  await t.test('a base under --base-root mounts, with the files beside it', async () => {
    const root = join(scratch(), `预设 "it's" #1: {{x}}`)
    writePreset(root, 'mine', `${persona('I am mine.')}- name: ./beside.mjs\n`)
    const plugin = `export const inject = ['systemPrompt']
export const apply = (ctx) => void ctx.systemPrompt.section({ name: 'beside', order: 1, text: 'From beside.' })`
    writeFileSync(join(root, 'mine', 'beside.mjs'), plugin)
    await reinstall('--base', 'mine', '--base-root', root)
    assert.match((await runTask(harness)).system, /I am mine\..*From beside\./s)
  })

  await t.test('it mounts when saved with a BOM and CRLF, and moves to `ptc` once that exists', async () => {
    await reinstall()
    writePreset(userRoot, 'ptc')
    const file = presetFile(harness.home)
    writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`)
    assert.match((await runTask(harness)).system, /I am ptc\./)
  })
})
