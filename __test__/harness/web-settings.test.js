// The settings card, in the real web UI.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { after, before, describe, test } from 'node:test'
import { settingsSchema } from '../../index.js'
import { launch, openUi, skip } from '../support/browser.js'
import { boot } from '../support/harness.js'
import { ravenOf } from '../support/raven.js'

const ns = 'raven-research'
const manual = readFileSync(new URL('../../docs/web-ui.md', import.meta.url), 'utf8')
const hostRow = /```yaml\n(.*?)```/s.exec(manual)[1]

describe('the settings card', { skip }, () => {
  const closers = []
  let harness, browser, page, card

  async function openCard(options, [settings, plugins] = ['Settings', 'Plugins']) {
    page = await openUi(browser, harness, options)
    for (const name of [settings, plugins]) await page.getByRole('button', { name, exact: true }).click()
    card = page.locator('.raven-settings')
    await card.getByRole('button', { name: /^Raven/ }).press('Enter')
  }

  before(async () => {
    const suite = { after: (close) => closers.push(close) }
    ;[harness, browser] = await Promise.all([boot(suite, { files: { 'cordis.patch.yml': hostRow } }), launch(suite)])
    await openCard()
  })
  after(() => Promise.all(closers.map((close) => close())))

  const field = (name) => card.getByLabel(name, { exact: true })
  const button = (name) => card.getByRole('button', { name, exact: true })
  const status = (text) => card.getByRole('status').getByText(text).waitFor()
  const stored = async () => (await harness.rpc('settings.describe')).namespaces.find((row) => row.ns === ns).user ?? {}

  async function save() {
    await button('Save').click()
    await status('Saved.')
  }

  test('it has every setting of the schema, in groups', async () => {
    assert.equal(await card.locator('label').count(), Object.keys(settingsSchema().properties).length)
    const groups = await card.locator('legend').allInnerTexts()
    assert.deepEqual(groups, ['Evidence', 'Discovery', 'Prose', 'Drafting', 'Other'])
    assert.equal(await field('Check timeout (ms)').inputValue(), '20000')
    assert.match(await card.getByRole('group', { name: 'Discovery' }).innerText(), /From 0 to 16\./)
  })

  test('a value is staged, saved, used by the next step, and reset', async () => {
    const raven = ravenOf(await harness.session())
    await raven.start()
    await field('Line layout').selectOption('As written')
    await card.getByText('Unsaved').waitFor()
    assert.match((await raven.checkpoint('One. Two.')).text, /One\.\nTwo\./)
    await save()
    assert.match((await raven.checkpoint('Three. Four.')).text, /Three\. Four\./)

    await button('Reset: Line layout').click()
    assert.deepEqual(await stored(), { proseLayout: 'as-written' })
    await save()
    assert.deepEqual(await stored(), {})
    assert.match((await raven.checkpoint('Five. Six.')).text, /Five\.\nSix\./)
  })

  test('an invalid value is refused in the schema’s words, and the valid ones wait with it', async () => {
    await field('Results per query').fill('3')
    for (const [name, typed, message] of [
      ['Queries per batch', '17', 'expected number <= 16 but got 17'],
      ['Queries per batch', '-5', 'expected number >= 0 but got -5'],
      ['Queries per batch', '1.5', 'multiple of 1'],
      ['Queries per batch', '0x2', 'expected number but got 0x2'],
      ['Drafting models', 'a/b\nno-slash', 'to match regexp'],
    ]) {
      await field(name).fill(typed)
      await card.getByText(message).waitFor()
      await field('Results per query').press('Enter')
      assert.equal(await button('Save').isDisabled(), true)
    }
    assert.deepEqual(await stored(), {})
    await button('Discard').click()
    assert.equal(await card.getByText('Overridden').count(), 0)
  })

  test('a saved key is an override even at its default, and a blank removes it', async () => {
    await field('Check timeout (ms)').fill(' ２００００ ')
    await field('Drafting models').fill(' a/b \n\nc/d\n')
    await save()
    assert.deepEqual(await stored(), { sourceCheckTimeoutMs: 20000, draftRoutes: ['a/b', 'c/d'] })
    assert.equal(await card.getByText('Overridden').count(), 2)
    await field('Check timeout (ms)').fill('')
    await field('Check timeout (ms)').press('Enter')
    await status('Saved.')
    assert.deepEqual(await stored(), { draftRoutes: ['a/b', 'c/d'] })
  })

  test('a write that loses to another is reported, writes nothing, and can be repeated', async () => {
    const writeFirst = async (route) => {
      await harness.rpc('settings.update', { ns, patch: { guidance: 'off' } })
      await route.continue()
    }
    await page.route('**/api/settings.mutate', writeFirst, { times: 1 })
    await field('Queries per batch').fill('2')
    await button('Reset: Drafting models').click()
    await button('Save').click()
    await status('The deployment did not keep these values.')
    assert.deepEqual(await stored(), { draftRoutes: ['a/b', 'c/d'], guidance: 'off' })
    assert.equal(await field('Suggestions').inputValue(), 'off')
    await save()
    assert.deepEqual(await stored(), { searchMaxQueries: 2, guidance: 'off' })
    assert.deepEqual(page.errors, [])
  })

  test('every label and hint is translated', async () => {
    await openCard({ locale: 'zh-CN' }, ['设置', '插件'])
    const texts = await card.locator('legend, label, .raven-field p').allInnerTexts()
    assert.ok(texts.length > 30)
    assert.deepEqual(
      texts.filter((text) => !/\p{sc=Han}/u.test(text)),
      [],
    )
  })
})
