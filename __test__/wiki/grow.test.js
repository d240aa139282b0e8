import assert from 'node:assert/strict'
import { test } from 'node:test'
import { claim, refused } from '../support/engine.js'
import { concept, page, Wiki } from '../support/wiki.js'

const PATH = 'wiki/concepts/restore-time.md'

test('Tasks compound on one page, and each operation can be repeated', async () => {
  const wiki = new Wiki()
  await wiki.apply('initialize')
  assert.deepEqual((await wiki.plan('initialize')).pages, [])
  const first = await wiki.completeTask()
  await wiki.grow(first)
  assert.deepEqual(await wiki.faults(), ['stale-index wiki/index.md'])
  wiki.disk[PATH] += '\nMy own note.'
  const before = wiki.disk[PATH]

  wiki.engine.now += 40 * 86_400_000
  const second = await wiki.completeTask('it now takes 9 minutes', {
    failures: [{ kind: 'coverage', detail: 'One site.' }],
  })
  await wiki.grow(second)
  const [frontmatter, body] = wiki.disk[PATH].split('\n---\n')
  assert.ok(body.startsWith(before.split('\n---\n')[1]))
  assert.match(
    frontmatter,
    /created: 2026-03-02\nupdated: 2026-04-11\n.*\ntags: \[research\]\nsources: \[raw\S+, raw\S+\]/,
  )
  assert.ok(frontmatter.endsWith(`confidence: medium\nraven_tasks: [${first}, ${second}]`))

  await wiki.apply('maintain')
  assert.match(
    wiki.disk['wiki/index.md'],
    /^- \[\[concepts\/restore-time\|Restore time\]\] — We found that the restore took 42 minutes\.$/m,
  )
  assert.deepEqual(await wiki.faults(), [])
  for (const again of [
    wiki.grow(first),
    wiki.grow(second),
    wiki.plan('maintain'),
    wiki.plan('adopt', { kind: 'wiki' }),
  ]) {
    const { pages, logEntry } = await again
    assert.deepEqual([pages, logEntry], [[], undefined])
  }
  assert.deepEqual(wiki.disk['wiki/log.md'].match(/(?<=^## \[[\d-]+\] )\w+/gm), [
    'initialize',
    'grow',
    'grow',
    'maintain',
  ])
})

test('with pasted files the log entry is returned to append, once', async () => {
  const wiki = new Wiki()
  await wiki.apply('initialize')
  const args = { action: 'grow', taskId: await wiki.completeTask(), pageType: 'entity', title: 'Drill' }
  const files = () => Object.entries(wiki.disk).map(([path, content]) => ({ path, content }))
  const plan = await wiki.engine.workspace({ ...args, files: files() })
  assert.match(
    plan.logEntry,
    /^\n## \[2026-03-02\] grow \| entity Drill\n- Task: \S+\n- Pages emitted: 2\n<!-- raven-workspace-op:\w{24} -->\n$/,
  )
  wiki.write(plan)
  wiki.disk['wiki/log.md'] += plan.logEntry
  const again = await wiki.engine.workspace({ ...args, files: files() })
  assert.deepEqual([again.pages, again.logEntry], [[], undefined])
})

test('a page as Obsidian on Windows saves it keeps every byte that it had', async () => {
  const own =
    '\uFEFF---\r\naliases:\r\n  - 恢复 # mine\r\ntags:\r\n  - ops\r\nDue Date: 2026-01-01\r\n---\r\n# Restore time\r\n\r\n```\r\nopen'
  const wiki = new Wiki({ 'wiki/concepts/恢复 时间.md': own })
  const taskId = await wiki.completeTask()
  await wiki.grow(taskId)
  const grown = wiki.disk['wiki/concepts/恢复 时间.md']
  assert.equal(wiki.disk[PATH], undefined)
  assert.doesNotMatch(grown, /[^\r]\n/)
  const added =
    /^(?: {2}- research|title: "Restore time"|(?:created|updated|type|sources|confidence|raven_tasks): .*)\r\n/gm
  assert.ok(grown.replace(added, '').startsWith(`${own}\r\n\`\`\`\r\n\r\n## Raven update`))
  assert.deepEqual(await wiki.faults(), [])
})

test('a page with no frontmatter gains it, and one that differs by case is the same page', async () => {
  const wiki = new Wiki({ 'wiki/concepts/Restore-Time.md': 'My notes.\n' })
  await wiki.grow(await wiki.completeTask())
  assert.match(
    wiki.disk['wiki/concepts/Restore-Time.md'],
    /^---\ntitle: "Restore time"\n[\s\S]*\n---\nMy notes\.\n\n## Raven update/,
  )
  assert.equal(wiki.disk[PATH], undefined)
})

test('a plan that was applied in part is finished by the next', async () => {
  const wiki = new Wiki()
  const taskId = await wiki.completeTask()
  const raw = (await wiki.grow(taskId)).pages.at(-1).path
  delete wiki.disk[raw]
  assert.deepEqual(
    (await wiki.grow(taskId)).pages.map(({ path }) => path),
    [raw],
  )
})

test('conflicts are kept', async () => {
  const wiki = new Wiki()
  const taskId = await wiki.completeTask(undefined, {
    claims: [claim('C2', ['S1'], { contradicts: ['C1'] }), claim('C1', ['S1'])],
  })
  await wiki.grow(taskId)
  assert.ok(
    wiki.disk[PATH].includes(`contested: true\nraven_tasks: [${taskId}]\ncontradictions: ["${taskId}:C1<->C2"]\n`),
  )
  await wiki.export()
  await wiki.apply('maintain')
  assert.deepEqual(await wiki.faults(), [])
})

for (const title of [
  'a: "b" #1',
  'R&D at 50% {draft}',
  '../x',
  ']] [[y|<b>z</b>\n---\ntype: x',
  'CON',
  '研'.repeat(900),
]) {
  test(`the title ${JSON.stringify(title.slice(0, 24))} stays text`, async () => {
    const wiki = new Wiki()
    const taskId = await wiki.completeTask(undefined, { title })
    await wiki.grow(taskId, title)
    await wiki.export({ title })
    await wiki.apply('maintain')
    assert.deepEqual(await wiki.faults(), [])
    for (const path of Object.keys(wiki.disk)) {
      assert.match(path, /^wiki\/(?:(?:concepts|queries|raw\/articles)\/)?(?!con\.)[^./\\:*?"<>|][^/\\:*?"<>|]*\.md$/)
      assert.ok(Buffer.byteLength(path.split('/').at(-1)) <= 200)
    }
    const { candidates } = await wiki.plan('reuse', { query: 'restore' })
    assert.deepEqual(
      candidates.map((found) => found.title),
      Array(2).fill(title.replace(/\s+/g, ' ')),
    )
    assert.equal(wiki.disk['wiki/index.md'].match(/\[\[/g).length, 3)
    assert.doesNotMatch(wiki.disk['wiki/index.md'] + wiki.disk['wiki/log.md'], /[^\\]<b>/)
  })
}

test('a target that cannot be grown is named, and nothing is planned', async () => {
  for (const [disk, code, why] of [
    [{ [PATH]: '---\ntitle: a: b\n---\n' }, 'invalid-value', /frontmatter .* line 2/],
    [{ [PATH]: page({ type: 'entity' }, '') }, 'evidence-conflict', /type "entity"/],
    [{ [PATH]: concept('Restore, time', '') }, 'evidence-conflict', /title "Restore, time"/],
    [{ [PATH]: Buffer.from('Caf\xe9', 'latin1') }, 'invalid-value', /not UTF-8/],
    [{ [PATH]: 'a', 'wiki/concepts/Restore-time.md': 'b' }, 'invalid-value', /differ only by case/],
  ]) {
    const wiki = new Wiki(disk)
    await assert.rejects(wiki.grow(await wiki.completeTask()), refused(code, /restore-time\.md/, why))
  }
})

test('a changed precondition names each file', async () => {
  const wiki = new Wiki({ [PATH]: concept('Restore time', 'Mine.\n') })
  const { preconditions } = await wiki.plan('grow', {
    taskId: await wiki.completeTask(),
    pageType: 'concept',
    title: 'Restore time',
  })
  assert.equal((await wiki.plan('check', { preconditions })).status, 'ready')
  Object.assign(wiki.disk, { [PATH]: `${wiki.disk[PATH]}More.`, 'wiki/log.md': '' })
  await assert.rejects(
    wiki.plan('check', { preconditions }),
    refused('evidence-conflict', /restore-time\.md" has changed/, /log\.md" exists/),
  )
})

test('bad calls are refused with their repair', async () => {
  const { engine } = new Wiki()
  const file = (path) => ({ path, content: '' })
  for (const [args, code, why] of [
    [{ action: 'health', files: [] }, 'invalid-value', /complete: true/],
    [{ action: 'health', root: '.', files: [] }, 'invalid-value', /Give only root/],
    [
      { action: 'initialize', files: [file('wiki/../x.md')] },
      'invalid-value',
      /files\[0\]\.path "wiki\/\.\.\/x\.md" is outside/,
    ],
    [
      { action: 'initialize', files: [file('wiki/A.md'), file('wiki/a.md')] },
      'invalid-value',
      /"wiki\/a\.md" is the same file as "wiki\/A\.md"/,
    ],
    [{ action: 'initialize', query: 'x' }, 'unknown-field', /"query"/],
    [{ action: 'reuse', query: 'x', maxResults: 21 }, 'invalid-value', /1 to 20/],
    [{ action: 'grow', taskId: 'x', pageType: 'query', title: 'x' }, 'task-not-found', /"x"/],
  ]) {
    await assert.rejects(engine.workspace(args), refused(code, why))
  }
  await engine.call({ action: 'start', outcome: 'learning', request: 'Teach.' })
  await assert.rejects(
    engine.workspace({ action: 'grow', taskId: engine.taskId, pageType: 'query', title: 'x' }),
    refused('task-phase'),
  )
})

test('an export is the same each time, and an unfinished Task has low confidence', async () => {
  const { engine } = new Wiki()
  await engine.call({ action: 'start', outcome: 'learning', request: 'Teach tides.\nSimply.', structureMode: 'skip' })
  assert.equal((await engine.call({ action: 'export' })).status, 'needs-revision')
  await engine.checkpoint('The Moon pulls.')
  const { wiki, text } = await engine.call({ action: 'export', tags: ['sea', 'no'] })
  assert.match(
    wiki.pages[0].content,
    /^---\ntitle: "Teach tides\."\n[\s\S]*tags: \[sea, "no"\]\nsources: \[\]\nconfidence: low\n/,
  )
  assert.ok(text.includes(wiki.pages[0].content) && wiki.logEntry.endsWith(`${wiki.logMarker}\n`))
  engine.now += 86_400_000
  assert.deepEqual((await engine.call({ action: 'export', tags: ['sea', 'no'] })).wiki, wiki)
})
