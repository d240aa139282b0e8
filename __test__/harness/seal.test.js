import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { run } from '../../scripts/harness/deployment.js'
import { installedPackage } from '../../scripts/harness/home.js'
import { claim } from '../support/engine.js'
import { boot } from '../support/harness.js'
import { ravenOf, source } from '../support/raven.js'

test('a completed Task is sealed with fresh snapshots, and says which Sources have changed', async (t) => {
  const harness = await boot(t, { base: 'code', flags: ['--with-ledger'] })
  const survey = harness.pages.add('/survey', '<p>The survey counted 412 burrows.</p>')
  const minutes = harness.pages.add('/minutes', '<p>The board met on 4 days.</p>')
  const [rain, well] = ['rain.md', 'well.txt'].map((name) => join(harness.workspace, name))
  writeFileSync(rain, 'Rainfall reached **930** mm.\n')
  writeFileSync(well, 'The well is 40 metres deep.\n')
  const session = await harness.session()
  const { sealed, issues } = await session.turn('Report.', async (model) => {
    const raven = ravenOf(model)
    await raven.start({ sourcePolicy: { localRoots: [harness.workspace] } })
    for (const file of [rain, well]) await model.call('read', { file_path: file })
    await raven.checkpoint('The survey counted 412 burrows [@survey]. It rained [@rain; @well; @minutes].', {
      sources: [
        source('survey', survey, 'counted 412 burrows'),
        source('minutes', minutes, 'The board met on 4 days'),
        source('rain', pathToFileURL(rain).href, 'Rainfall reached 930 mm'),
        source('well', pathToFileURL(well).href, 'The well is 40 metres deep'),
      ],
      claims: [claim('c', ['survey'], { text: 'The survey counted 412 burrows.' })],
    })
    assert.match((await raven.ok({ action: 'complete' })).value.message, /1 of 1 figure found/)
    harness.pages.add('/minutes', '<p>The board met on 5 days.</p>')
    writeFileSync(well, 'The well is 45 metres deep.\n')
    return (await raven.ok({ action: 'export', seal: true, title: 'Petrels' })).value
  })
  assert.deepEqual([sealed.changed, sealed.edited, sealed.uncaptured], [['minutes', 'well'], [], []])
  assert.deepEqual(issues, ['Changed since Completion, and the excerpt is gone: minutes, well.'])
  assert.equal(readFileSync(join(sealed.reportDir, 'report.md'), 'utf8').match(/Changed since Completion/g).length, 2)

  const verify = join(installedPackage(harness.home), 'lib/cli/dsh-research-verify.js')
  const flags = ['--report', sealed.reportDir, '--seal', sealed.sealHash, '--ledger', '.research-ledger']
  assert.equal(
    JSON.parse((await run(process.execPath, [verify, ...flags], { cwd: harness.workspace })).stdout).ok,
    true,
  )
})
