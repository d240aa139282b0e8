// Another process on a ledger: node ledger-process.js <workspace> <task> [argument]. It prints what was acknowledged.
import { writeSync } from 'node:fs'
import fs from 'node:fs/promises'
import { syncBuiltinESMExports } from 'node:module'
import { mountLedger, reportOf, SURVEY } from './ledger.js'

const [workspace, task, argument] = process.argv.slice(2)
const ledger = mountLedger(workspace)
const print = (value) => writeSync(1, `${JSON.stringify(value)}\n`)
const outcome = (call) => call.then(print, ({ code }) => print({ code }))

/** Kills this process at its nth write: halfway through one that has content, and otherwise before it. */
async function dieAtWrite(nth) {
  const handle = await fs.open(import.meta.filename)
  const writes = [
    [fs, 'rename'],
    [fs, 'writeFile', 1],
    [Object.getPrototypeOf(handle), 'appendFile', 0],
  ]
  await handle.close()
  for (const [owner, name, content] of writes) {
    const write = owner[name]
    owner[name] = async function (...args) {
      if (--nth > 0) return write.apply(this, args)
      if (content !== undefined)
        await write.apply(this, args.with(content, args[content].slice(0, args[content].length / 2)))
      process.kill(process.pid, 'SIGKILL')
    }
  }
  syncBuiltinESMExports()
}

const tasks = {
  async crash() {
    const { evidenceId } = await ledger.add({ origin: 'survey', content: SURVEY })
    await dieAtWrite(Number(argument))
    print(await ledger.report(reportOf([`Margin was ${argument}.5%.`, 'Margin was 25%.'], [evidenceId])))
  },
  async share() {
    for (let n = 0; n < 12; n++) {
      print(await ledger.add({ origin: 'shared', content: `Shared ${n}` }))
      const { evidenceId } = await ledger.add({ origin: argument, content: `${argument} counted ${n} burrows.` })
      if (n % 4 === 0) print(await ledger.report(reportOf([`${argument} counted ${n} burrows.`], [evidenceId])))
    }
  },
  /** Run with a limit on the size of files. */
  async overflow() {
    const { evidenceId } = await ledger.add({ origin: 'survey', content: SURVEY })
    const long = 'word '.repeat(3000)
    await outcome(ledger.add({ origin: 'large', content: long }))
    await outcome(ledger.report(reportOf([long], [evidenceId])))
    const sections = [{ heading: 'Long', paragraphs: [{ text: long }] }]
    await outcome(ledger.report(reportOf(['Margin was 25%.'], [evidenceId], { sections })))
    await outcome(ledger.add({ origin: 'small', content: 'It still fits.' }))
  },
}
await tasks[task]()
