// `npm run test:git-install`. It compiles an optimised addon from nothing, which is too slow for `npm test`.
import assert from 'node:assert/strict'
import { appendFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { checkout, dshScript, ensureDeployment, run } from '../scripts/harness/deployment.js'
import { dshPlugin, editPreset, installedPackage } from '../scripts/harness/home.js'
import { boot, scratch } from './support/harness.js'
import { paper } from './support/pdf.js'
import { completeTask } from './support/raven.js'

const BUILD_PATIENCE_MS = 3_600_000

/** A repository of the checkout as it stands, uncommitted changes included. */
async function repository() {
  const directory = join(scratch(), 'raven.git')
  const git = (...args) => run('git', ['--git-dir', directory, '--work-tree', checkout, ...args], { cwd: checkout })
  await run('git', ['init', '--bare', directory])
  await git('add', '--all')
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '--no-gpg-sign', '-m', 'Raven')
  return `git+${pathToFileURL(directory)}`
}

test('`dsh plugin add` of a git URL builds the addon, and a Task completes', async (t) => {
  const [url] = await Promise.all([repository(), ensureDeployment()])
  const home = join(scratch(), 'home')
  const add = (check) =>
    run(process.execPath, [dshScript(), 'plugin', '--profile', 'web', 'add', url], {
      cwd: scratch(),
      env: { DSH_HOME: home },
      timeout: BUILD_PATIENCE_MS,
      check,
    })

  const refused = await add(false)
  assert.match(refused.stdout + refused.stderr, /ERR_PNPM_GIT_DEP_PREPARE_NOT_ALLOWED/)
  const allowed = `\nallowBuilds:\n  "dsh-raven-research@${url}": true\n`
  appendFileSync(join(home, 'profiles', 'web', 'pnpm-workspace.yaml'), allowed)
  await add(true)
  for (const unwanted of ['src', 'target']) assert.equal(existsSync(join(installedPackage(home), unwanted)), false)

  await dshPlugin(home, 'exec', 'dsh-raven-install-preset', '--with-web')
  editPreset(home, (rows) => {
    // The page is on loopback.
    rows.at(-1).config.find(({ id }) => id === 'raven-fetch').config.networkPolicy = 'unrestricted'
  })
  const harness = await boot(t, { home, fetch: 'none' })
  const session = await harness.session()
  await completeTask(session)

  // Reading a PDF needs the bundled dependencies, which are not in the repository.
  const pdf = harness.pages.add('/paper.pdf', { headers: { 'content-type': 'application/pdf' }, body: paper() })
  assert.match((await session.call('web_fetch', { url: pdf })).text, /\[PDF page 2\]/)
})
