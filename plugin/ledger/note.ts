// `verifier-note.md`: the report checked from disk, as a reader would. The seal does not cover it.
import { join } from 'node:path'
import { startJob } from '../harness/jobs.js'
import type { Agent, Context } from '../harness/types.js'
import { replaceFile } from './disk.js'
import { messageOf } from './errors.js'
import { type Verification, verifyReport } from './reports.js'

async function machineCheck(verification: Verification, signal?: AbortSignal): Promise<string> {
  try {
    return (await verifyReport(verification, signal)).machineCheck
  } catch (error) {
    signal?.throwIfAborted()
    return `- overall: FAILED\n- the check could not run: ${messageOf(error)}\n`
  }
}

/** The report is sealed by now, so nothing here fails the call. */
export async function writeNote(ctx: Context, verification: Verification, owner?: Agent): Promise<void> {
  const path = join(verification.report, 'verifier-note.md')
  const check = await machineCheck(verification)
  const written = Promise.withResolvers<string>()
  const work = async (signal: AbortSignal): Promise<string> => {
    const note = await written.promise
    const again = await machineCheck(verification, signal)
    await replaceFile(path, `${note}\n## Verifier job\n\n${again}`)
    return again
  }
  let review = 'verifier: skipped (jobs unavailable)'
  try {
    const id = startJob(ctx, { kind: 'research-report-verify', label: 'Verify the sealed report', owner, work })
    if (id) review = `verifier: job ${id} repeats the machine check, and calls no model`
  } catch (error) {
    review = `verifier: skipped (${messageOf(error)})`
  }
  const note = `# Verifier note\n\n## Machine check (deterministic)\n\n${check}\n## Model review (read-only)\n\n${review}\n`
  await replaceFile(path, note).catch((error) => ctx.logger.warn(`${path} was not written: ${messageOf(error)}`))
  written.resolve(note)
}
