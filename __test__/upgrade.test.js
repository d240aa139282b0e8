// The upgrade and uninstall steps of docs/install.md, on one home.
import assert from 'node:assert/strict'
import { copyFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { after, test } from 'node:test'
import { dshPlugin, installedPackage, presetFile, tarball } from '../scripts/harness/home.js'
import { boot, scratch } from './support/harness.js'
import { ravenOf } from './support/raven.js'
import { NEWER, newerBuild } from './support/tarball.js'

const directory = scratch()
const [home, packed] = [join(directory, 'home'), join(directory, 'dsh-raven-research.tgz')]
copyFileSync(await tarball(), packed)
await dshPlugin(home, 'add', packed)
await dshPlugin(home, 'exec', 'dsh-raven-install-preset')
const harness = await boot({ after }, { home })
const session = await harness.session()

test('after remove and add of a tarball with the same name, the new code completes a Task of the old', async () => {
  const raven = ravenOf(session)
  await raven.start()
  await raven.checkpoint('Written before the upgrade.')
  const mode = readFileSync(presetFile(home), 'utf8')

  await harness.restart('SIGTERM', async () => {
    await newerBuild(packed)
    await dshPlugin(home, 'add', packed)
    const installed = readFileSync(join(installedPackage(home), 'lib/raven/index.js'), 'utf8')
    assert.equal(installed.includes(NEWER), false, 'adding it again keeps the old bytes')
    await dshPlugin(home, 'remove', 'dsh-raven-research')
    await dshPlugin(home, 'add', packed)
  })
  const completed = await raven.ok({ action: 'complete' })
  assert.equal(completed.phase, 'completed')
  assert.match(completed.shown, /Written before the upgrade\./)
  assert.ok(session.lastRequest.system.includes(NEWER))
  assert.equal(readFileSync(presetFile(home), 'utf8'), mode)
})

test('after an uninstall the Harness boots with no trace of Raven, and old sessions can be read', async () => {
  await harness.restart('SIGTERM', async () => {
    rmSync(dirname(presetFile(home)), { recursive: true })
    await dshPlugin(home, 'remove', 'dsh-raven-research')
  })
  assert.equal(existsSync(installedPackage(home)), false)
  assert.doesNotMatch(readFileSync(join(home, 'profiles/web/package.json'), 'utf8'), /raven/)
  assert.doesNotMatch(await (await fetch(harness.web.url)).text(), /raven/)
  assert.doesNotMatch(JSON.stringify(await harness.rpc('agentPreset.list')), /"raven"/)

  const plain = await harness.session({ preset: 'standard' })
  await plain.turn('Hello.')
  assert.doesNotMatch(JSON.stringify(plain.lastRequest.body).replaceAll('raven-test-', ''), /raven/i)
  assert.match(JSON.stringify(await session.events()), /Written before the upgrade\./)
  await assert.rejects(session.turn('Go on.'), /raven/)
})
