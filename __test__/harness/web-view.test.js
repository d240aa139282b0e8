// The Checkpoint view, in the real web UI.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import { launch, openUi, skip, watchSession } from '../support/browser.js'
import { studioCalls } from '../support/drafting.js'
import { boot } from '../support/harness.js'
import { MODES, ravenOf, source } from '../support/raven.js'

const PASSAGE = 'Weekend boardings rose 18% in the pilot’s first year, the operator said.'
const FILLER = '<p>Other business was discussed at length.</p>'.repeat(200)

const claim = (claimId, text, sourceIds, more) => ({
  ...{ claimId, text, sourceIds, kind: 'external', importance: 'material', disposition: 'supported' },
  ...more,
})

describe('the Checkpoint view', { skip }, () => {
  const closers = []
  let harness, browser, page, report

  before(async () => {
    const suite = { after: (close) => closers.push(close) }
    ;[harness, browser] = await Promise.all([boot(suite), launch(suite)])
    report = harness.pages.add('/report', `${FILLER}<p id="passage">${PASSAGE}</p>${FILLER}`)
    // Before any session, and so before any preset has mounted Raven.
    page = await openUi(browser, harness)
  })
  after(() => Promise.all(closers.map((close) => close())))

  const card = (name) => page.getByRole('region', { name, exact: true })
  const texts = (locator) => locator.allInnerTexts()

  async function opened(region, name) {
    await region.getByRole('button', { name }).click()
    return region.locator('.raven-disclosure-body').last()
  }

  async function startTask(title, more, base = MODES.direct) {
    harness.editPreset((rows) => {
      rows[0].config.base = base
    })
    const raven = ravenOf(await watchSession(page, harness, title))
    await raven.start(more)
    return raven
  }

  for (const [mode, base] of Object.entries(MODES)) {
    test(`a Task shows from Checkpoint to Completion, live and after a reload: ${mode} calls`, async () => {
      const raven = await startTask(`Buses, ${mode}`, { outcome: 'research' }, base)
      await raven.checkpoint('# Buses\n\nThe pilot is over.\n\nBoardings **rose** [@src-a].', {
        sources: [{ ...source('src-a', report, PASSAGE), title: 'Report' }],
        claims: [claim('claim-a', 'Boardings rose.', ['src-a'])],
      })
      await card('Checkpoint 1').getByRole('heading', { name: 'Buses' }).waitFor()

      const misquote = PASSAGE.replace('’', "'").replace('18%', '28%')
      await raven.checkpoint('# Buses\n\nThe pilot is over.\n\nBoardings **rose** on weekends [@src-a; @src-b].', {
        summary: 'Weekends.',
        sources: [{ ...source('src-b', report, misquote), title: 'Report' }],
      })
      await raven.ok({ action: 'checkpoint', sources: [{ sourceId: 'src-b', excerpt: 'the operator said' }] })
      assert.equal((await raven({ action: 'steer' })).isError, true)
      await raven.ok({ action: 'complete' })

      for (const arrive of [() => {}, () => page.reload()]) {
        await arrive()
        await card('Completed').getByText('The text is the same').waitFor()
        assert.deepEqual(await texts(card('Not published').locator('del, ins')), ['28', '18'])
        assert.match(await card('Checkpoint 2').innerText(), /Weekends\.\s+Buses\s+The pilot is over\./)
        assert.deepEqual(await texts(card('Checkpoint 2').locator('[data-changed] strong')), ['rose'])
        const changes = await opened(card('Checkpoint 2'), /^What changed/)
        assert.deepEqual(await texts(changes.locator('del, ins')), ['on weekends ', ', 1'])
        assert.deepEqual(await texts(page.locator('.raven-line-text')), [
          'Took on the Task',
          'This step did not go through',
        ])
        const shown = (await texts(page.locator('.raven'))).join('\n')
        assert.doesNotMatch(shown, new RegExp(`${raven.taskId}|src-|claim-|revision|raven_task`, 'i'))
      }
    })
  }

  test('from the keyboard, a citation reveals its passage and opens the page there', async () => {
    const raven = await startTask('Citing')
    await raven.checkpoint('| Day | Change |\n| - | -: |\n| Weekend | up [@a] |', {
      sources: [source('a', report, PASSAGE.replace('’', "'"))],
    })
    const citation = card('Checkpoint 1').getByRole('button', { name: 'Source 1: Report a' })
    await citation.press('Enter')
    const popover = page.getByRole('dialog', { name: 'Source 1: Report a' })
    assert.match(await popover.innerText(), new RegExp(`${PASSAGE}\\s+Found in the Source`))

    await page.keyboard.press('Tab')
    const [tab] = await Promise.all([page.context().waitForEvent('page'), page.keyboard.press('Enter')])
    await tab.waitForFunction(() => {
      const { top, bottom } = document.querySelector('#passage')?.getBoundingClientRect() ?? {}
      return scrollY > 0 && top >= 0 && bottom <= innerHeight
    })
    await tab.close()

    await page.keyboard.press('Escape')
    await popover.waitFor({ state: 'detached' })
    assert.equal(await citation.evaluate((button) => button === document.activeElement), true)
  })

  test('a running step says so, and a page that cannot be read is not called a misquote', async () => {
    const raven = await startTask('Waiting')
    const answer = Promise.withResolvers()
    const slow = harness.pages.add('/slow', () => answer.promise)
    const step = raven.checkpoint('So [@a].', { sources: [source('a', slow, PASSAGE)] })
    await page.getByText('Checking quotations against their Sources…').waitFor()
    answer.resolve({ status: 403, body: 'No.' })
    await step
    assert.match(await card('Not published').innerText(), /Why\s+.*403.*\s+Could not be checked/)
  })

  test('figure coverage names each figure that the cited Source does not bear out', async () => {
    const raven = await startTask('Figures')
    const artifact = 'Weekend boardings rose 18% [@src-a].\n\nThe fleet has 412 buses [@src-a].'
    await raven.checkpoint(artifact, { sources: [source('src-a', report, PASSAGE)] })
    const open = await opened(card('Checkpoint 1'), /^Figures 1 of 2 found in the cited Sources 1 to check$/)
    assert.match(await open.innerText(), /^412.*Not in the cited Source\s+The fleet has 412 buses/s)
  })

  test('Claims show who says them and what is contested, and the Studio its alternatives', async () => {
    const { pages, start, evidence, synthesize, promote, structure } = studioCalls()
    const raven = await startTask('Studio', start)
    const urls = new Map(pages.map(({ url, body }, at) => [url, harness.pages.add(`/studio/${at}`, body.content)]))
    const sources = evidence.sources.map((cited) => ({ ...cited, url: urls.get(cited.url), sourceFamily: 'One lab' }))
    const everySource = sources.map(({ sourceId }) => sourceId)
    const rival = claim('C9', 'The opposite holds.', everySource, { contradicts: ['C1'] })
    const failures = [{ kind: 'coverage', detail: 'No winter data.' }]
    await raven.ok({ ...evidence, sources, claims: [...evidence.claims, rival], failures })
    for (const call of [synthesize, promote, structure]) await raven.ok(call)

    const checkpoint = card('Checkpoint 2')
    await opened(checkpoint, /^Claims 3 from Sources, 1 inferred by Raven 2 contested 1 from one Source family$/)
    const said = await checkpoint.getByRole('list', { name: 'What Sources say' }).innerText()
    assert.match(said, /Conflicts with The opposite holds\./)
    assert.match(said, /go back to One lab/)
    const inferred = await checkpoint.getByRole('list', { name: 'What Raven infers' }).innerText()
    assert.ok(inferred.includes(`Rests on ${evidence.claims[0].text}`), inferred)
    assert.equal(await (await opened(checkpoint, /^Limitations/)).innerText(), 'No winter data.')

    const studio = card('Ways to structure it')
    await studio.getByText(structure.recommendation.rationale).waitFor()
    const boxes = await Promise.all((await studio.getByRole('listitem').all()).map((item) => item.boundingBox()))
    assert.equal(boxes.length, structure.candidates.length)
    assert.equal(new Set(boxes.map(({ y }) => y)).size, 1)
  })

  test('text from models and pages stays text', async () => {
    const raven = await startTask('Markup')
    // An Artifact may name no address but a Source's, so the image is one.
    const pixel = harness.pages.add('/pixel', `<p>${PASSAGE}</p>`)
    const markup = `<img src="${pixel}" onerror="window.ran = true">`
    const quoting = harness.pages.add('/quoting', `<p>Write ${markup.replaceAll('<', '&lt;')} to try it.</p>`)
    const requested = []
    page.on('request', (request) => requested.push(request.url()))
    const artifact = [
      `<script>window.ran = true</script>\n\n${markup}\n\n![chart](${pixel})`,
      '[one](javascript:alert(1)) [two](JaVa&#83;cript:alert(1)) <javascript:alert(1)> [three](data:text/html,x)',
      `[four](/api/session.list) [7](#source:a) [[7](#source:a)] \`[@a]\` [five](${report}) [@a]`,
      `${'> '.repeat(500)}deep\n\n${'*'.repeat(4000)}deeper${'*'.repeat(4000)}`,
    ]
    await raven.checkpoint(artifact.join('\n\n'), {
      summary: markup,
      sources: [
        { ...source('a', quoting, 'to try it'), title: markup, locator: markup },
        source('b', pixel, PASSAGE),
        source('c', report, PASSAGE),
      ],
    })
    const checkpoint = card('Checkpoint 1')
    await opened(checkpoint, /^Sources/)
    const prose = checkpoint.locator('.raven-prose')
    assert.match(await prose.innerText(), /^<script>window.ran = true<\/script>\s+<img .*one two .* three.*deeper/s)
    const links = await prose.getByRole('link').evaluateAll((all) => all.map(({ href }) => href))
    assert.deepEqual(links, [pixel, report])
    assert.equal(await prose.getByRole('button').count(), 1)
    assert.equal(await checkpoint.locator('img, script').count(), 0)
    assert.equal(await page.evaluate(() => window.ran), undefined)
    assert.equal(requested.includes(pixel), false)
  })

  test('100,000 characters with 256 Sources start folded, and unfold whole', async () => {
    const raven = await startTask('Long', {}, MODES.code)
    const ids = Array.from({ length: 256 }, (_, at) => `s${at}`)
    const long = harness.pages.add('/long', ids.map((id) => `<p>Finding ${id} stands.</p>`).join(''))
    const artifact = ids.map((id) => `${'Plain words, '.repeat(29)}so [@${id}].`).join('\n\n')
    assert.ok(artifact.length > 99_000)
    await raven.checkpoint(artifact, { sources: ids.map((id) => source(id, long, `Finding ${id} stands.`)) })

    const checkpoint = card('Checkpoint 1')
    await checkpoint.getByText('256 of 256 quoted passages found').waitFor()
    assert.ok((await checkpoint.locator('*').count()) < 100)
    await checkpoint.getByRole('button', { name: 'Show the whole text' }).click()
    assert.equal(await checkpoint.locator('.raven-citation').count(), 256)
    await checkpoint.locator('.raven-citation').last().click()
    await checkpoint.getByRole('dialog').getByText('Finding s255 stands.').waitFor()
  })

  test('it follows the language and the theme, and shows plain text as it is', async () => {
    harness.editPreset((_, raven) => Object.assign(raven.config, { proseFormat: 'plain' }))
    const raven = await startTask('Chinese')
    await raven.checkpoint('# 周末客流 *上升* [@a]。', { sources: [source('a', report, PASSAGE)] })
    const background = (region) => region.evaluate((element) => getComputedStyle(element).backgroundColor)
    const light = await background(card('Checkpoint 1'))

    const dark = await openUi(browser, harness, { locale: 'zh-CN', colorScheme: 'dark' })
    await dark.getByRole('treeitem', { name: 'Chinese' }).click()
    const checkpoint = dark.getByRole('region', { name: '阶段成果 1' })
    assert.match(await checkpoint.innerText(), /# 周末客流 \*上升\* \[1\]。.*1 段引文中找到 1 段/s)
    assert.notEqual(await background(checkpoint), light)
    assert.deepEqual([...page.errors, ...dark.errors], [])
  })

  test('the row that lists the script gives other modes nothing', async () => {
    const session = await harness.session({ preset: 'standard' })
    await session.turn('Hello.')
    assert.doesNotMatch(JSON.stringify(session.lastRequest.body).replaceAll('raven-test-', ''), /raven/i)
    assert.doesNotMatch(JSON.stringify(await harness.rpc('settings.describe')), /raven-research/)
  })
})
