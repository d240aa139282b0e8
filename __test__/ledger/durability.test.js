import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { appendFileSync, globSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { verifyReport } from '../../lib/ledger/reports.js'
import { scratch } from '../support/harness.js'
import { mountLedger, readLines, reportOf, SURVEY, sha256 } from '../support/ledger.js'

const script = join(import.meta.dirname, '../support/ledger-process.js')

/** What the process printed, and the signal that ended it. `limit` is a shell command to run first. */
function inProcess(args, limit = ':') {
  return new Promise((resolve, reject) => {
    execFile('sh', ['-c', `${limit}; exec "$@"`, 'sh', process.execPath, script, ...args], (error, stdout) => {
      if (error && !error.signal) return reject(error)
      resolve({
        signal: error?.signal,
        printed: stdout
          .split('\n')
          .filter(Boolean)
          .map((line) => JSON.parse(line)),
      })
    })
  })
}

async function soundReports({ workspace, root }) {
  const reports = globSync(join(workspace, 'research-reports/*/*'))
  for (const report of reports) assert.ok((await verifyReport({ report, ledger: root })).outcome.ok, report)
  return reports
}

test('a journal cut at any byte keeps its whole lines, and takes more', async () => {
  const { add, root, workspace } = mountLedger(scratch())
  for (const content of ['First', 'Second']) await add({ origin: '甲乙', content })
  const path = join(root, 'index.jsonl')
  const whole = readFileSync(path)
  const second = whole.indexOf('\n') + 1
  for (let length = 0; length < whole.length; length++) {
    writeFileSync(path, whole.subarray(0, length))
    const ledger = mountLedger(workspace)
    const kept = (length >= second - 1) + (length === whole.length - 1)
    assert.equal((await ledger.query()).evidenceCount, kept)
    if (length % 40 > 0 && length !== second - 1) continue
    await ledger.add({ origin: 'later', content: 'Third' })
    assert.deepEqual([readLines(path).length, (await ledger.query()).evidenceCount], [kept + 1, kept + 1])
  }
})

test('damage before the last line is named, and mending it needs no restart', async () => {
  const { add, query, trail, root } = mountLedger(scratch())
  await add({ origin: 'survey', content: SURVEY })
  const path = join(root, 'index.jsonl')
  const sound = readFileSync(path, 'utf8')
  for (const damage of ['{"id":', sound.replace(/"hash":"\w+"/, '"hash":"../../x"')]) {
    writeFileSync(path, `${sound}\n${damage}\n${sound}`)
    await assert.rejects(query(), { code: 'JOURNAL_CORRUPT', message: /index\.jsonl line 3 / })
    await assert.rejects(add({ origin: 'more', content: 'More' }), { code: 'JOURNAL_CORRUPT' })
    assert.equal((await trail()).error.code, 'TRAIL_FAILED')
  }
  writeFileSync(path, `\ufeff${sound.replace('\n', '\r\n')}\r\n`)
  assert.equal((await query()).evidenceCount, 1)
})

test('a ledger that is deleted or replaced under a running host is read afresh', async () => {
  const { add, query, root } = mountLedger(scratch())
  const { evidenceId } = await add({ origin: 'survey', content: SURVEY })
  await query()
  const path = join(root, 'index.jsonl')
  writeFileSync(path, readFileSync(path, 'utf8').replace(evidenceId, 'ev-000000000000'))
  assert.deepEqual((await query()).evidenceIds, ['ev-000000000000'])
  rmSync(root, { recursive: true })
  assert.equal((await query()).evidenceCount, 0)
  assert.equal((await add({ origin: 'survey', content: SURVEY })).deduplicated, false)
})

test('a summary of a large ledger says how much it left unchecked, and pages through the rest', async () => {
  const { add, query, root } = mountLedger(scratch())
  await add({ origin: 'survey', content: SURVEY })
  const [record] = readLines(root, 'index.jsonl')
  const lost = { ...record, id: 'lost', hash: sha256('Lost') }
  const more = [lost, ...Array.from({ length: 500 }, (_, n) => ({ ...record, id: `e${n}` }))]
  appendFileSync(join(root, 'index.jsonl'), more.map((line) => `${JSON.stringify(line)}\n`).join(''))
  const [newest, oldest] = [await query(), await query({ offset: 500 })]
  assert.deepEqual([newest.evidenceCount, newest.uncheckedCount, newest.tamperedCount], [502, 2, 0])
  assert.deepEqual([oldest.evidenceIds, oldest.tamperedCount], [[record.id, 'lost'], 1])
})

test('SIGKILL at any write of a seal leaves a sound ledger, and a whole report or none', async () => {
  const ledger = mountLedger(scratch())
  const { evidenceId } = await ledger.add({ origin: 'survey', content: SURVEY })
  const earlier = await ledger.report(reportOf(['Margin was 25%.'], [evidenceId]))
  let kills = 0
  while ((await inProcess([ledger.workspace, 'crash', String(kills + 1)])).signal) {
    kills++
    assert.ok((await soundReports(ledger)).includes(earlier.reportDir))
    const { text, verdict } = (await ledger.query({ claimId: 'c1' })).claim
    // A verdict never passes from one claim to the next that takes its id.
    if (verdict) assert.ok(verdict.note.includes(/[\d.]+%/.exec(text)[0]), `${text} ${verdict.note}`)
  }
  assert.ok(kills >= 10, `${kills} writes`)

  const reports = join(ledger.workspace, 'research-reports')
  for (const staged of globSync(join(reports, '.report.tmp-*'))) utimesSync(staged, 0, 0)
  await ledger.report(reportOf(['Margin was 25%.'], [evidenceId]))
  assert.deepEqual(readdirSync(reports), ['.gitattributes', 'petrel-survey'])
  for (const journal of globSync(join(ledger.root, '*.jsonl'))) assert.ok(readLines(journal).length > 0)
})

test('a write that the disk cuts short is refused and taken back', async () => {
  const ledger = mountLedger(scratch())
  const { printed } = await inProcess([ledger.workspace, 'overflow'], 'ulimit -f 8')
  assert.deepEqual(
    printed.map(({ code, ok }) => code ?? ok),
    ['IO', 'IO', 'IO', true],
  )
  assert.equal(readdirSync(join(ledger.root, 'objects')).length, 2)
  assert.deepEqual(
    readLines(ledger.root, 'claims.jsonl').map(({ text }) => text),
    ['Margin was 25%.'],
  )
  assert.deepEqual(readdirSync(join(ledger.workspace, 'research-reports')), ['.gitattributes'])
})

test('processes that share a ledger lose nothing and repeat nothing', async () => {
  const ledger = mountLedger(scratch())
  const runs = await Promise.all(['Ann', 'Bo', 'Cy'].map((name) => inProcess([ledger.workspace, 'share', name])))
  const printed = runs.flatMap((run) => run.printed)
  assert.equal(printed.filter(({ deduplicated }) => deduplicated === false).length, 12)
  assert.equal(readLines(ledger.root, 'index.jsonl').length, 48)
  assert.deepEqual((await soundReports(ledger)).sort(), printed.flatMap(({ reportDir }) => reportDir ?? []).sort())
  const { evidenceCount, tamperedCount } = await ledger.query()
  assert.deepEqual([evidenceCount, tamperedCount, readLines(ledger.root, 'verdicts.jsonl').length], [48, 0, 9])
})
