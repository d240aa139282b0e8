import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { claim } from '../support/engine.js'
import { boot } from '../support/harness.js'
import { MODES, ravenOf } from '../support/raven.js'
import { readCase } from '../support/task-cases.js'

const server = join(import.meta.dirname, '../support/mcp-server.js')
const mcp = { serverName: 'audit', transport: 'stdio', command: process.execPath, args: [server] }
const PUBLISHED = /Published Checkpoint/

for (const [mode, base] of Object.entries(MODES)) {
  test(`every origin in ${mode} mode`, async (t) => {
    const preset = (rows) => rows.push({ id: 'mcp-audit', name: '@deepseek-ai/dsh-mcp-client', config: mcp })
    const harness = await boot(t, { base, fetch: 'none', preset })
    const write = (name, text) => {
      const path = join(harness.workspace, name)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, text)
      return path
    }
    const started = async (sourcePolicy) => {
      const session = await harness.session()
      const raven = ravenOf(session)
      await raven.start({ outcome: 'research', sourcePolicy })
      const cite = (sourceId, url, excerpt) =>
        raven.checkpoint(`So [@${sourceId}].`, { sources: [{ sourceId, url, excerpt }] })
      return { session, raven, cite }
    }

    await t.test('a local file with a spelled-out representation runs to Completion, and grows a wiki', async () => {
      const { fixtures, calls } = readCase('tasks/03-local-file')
      const { lines } = fixtures.sessionEvents[1].data.meta
      const file_path = write('notes/backup-drill.md', `${lines.map(({ text }) => text).join('\n')}\n`)
      const session = await harness.session()
      const raven = ravenOf(session)
      await session.call('read', { file_path })
      for (const { args, expect } of calls.slice(0, 4)) {
        const here = JSON.parse(
          JSON.stringify(args).replaceAll('file:///project', pathToFileURL(harness.workspace).href),
        )
        const { text, phase, revision } = await raven.ok({ ...here, taskId: raven.taskId })
        assert.deepEqual(
          [text.startsWith('Not published') ? 'needs-revision' : phase, revision],
          [expect.status, expect.revision],
        )
      }
      const grown = await session.call('raven_workspace', { ...calls[4].args, taskId: raven.taskId })
      const paths = grown.value?.pages.map(({ path }) => path) ?? grown.text.match(/(?<=^Write ")[^"]+/gm)
      const withoutHash = (path) => path.replace(/-\w{8}\.md/, '')
      assert.deepEqual(paths.map(withoutHash), calls[4].expect.pagePaths.map(withoutHash))
    })

    await t.test(
      'a long file as people save it is cited from any part that was read, also after a restart',
      async () => {
        const entries = Array.from({ length: 3000 }, (_, index) => `记录 ${index + 1}: no fault.`)
        const file_path = write('my 笔记/log 100%.txt', `\uFEFF${entries.join('\r\n')}\r\n`)
        const sibling = write('my 笔记-old/log.txt', 'An older note.')
        const { session, cite } = await started({ localRoots: ['my 笔记'] })
        for (const offset of [1, 2501]) await session.call('read', { file_path, offset, limit: 500 })
        await session.call('read', { file_path: sibling })
        assert.match((await cite('first', 'my 笔记/log 100%.txt', '记录 1: no fault')).text, PUBLISHED)
        await harness.restart()
        assert.match(
          (await cite('late', pathToFileURL(file_path).href, '记录 2999: no fault')).shown,
          /Published[\s\S]*line 2999/,
        )
        assert.doesNotMatch((await cite('unread', file_path, '记录 1500: no fault')).text, PUBLISHED)
        assert.match((await cite('sibling', sibling, 'An older note')).text, /Source Policy excludes/)
      },
    )

    await t.test('a wiki page and MCP results are Sources, even when the log spills them', async () => {
      const page = write('kb/wiki/concepts/rule.md', '---\ntitle: Rule\n---\n# Rule\n\nIt covers **all** carriers.\n')
      const { session, raven, cite } = await started({ llmWikiRoots: ['kb/wiki'], includedMcpSources: ['audit'] })
      await session.call('read', { file_path: page })
      await session.call('mcp__audit__lookup', { id: 'A7' })
      await session.call('mcp__audit__read_resource', { uri: 'mcp://audit/rule' })
      assert.match((await cite('wiki', page, 'covers all carriers')).shown, /Published[\s\S]*llm-wiki wiki/)
      assert.match((await cite('rule', 'mcp://audit/rule', 'took effect on 1 May')).text, PUBLISHED)
      assert.doesNotMatch((await cite('made-up', 'mcp://audit/A7', 'found 4 late filings')).text, PUBLISHED)
      const mended = {
        sources: [{ sourceId: 'made-up', excerpt: 'found 3 late filings' }],
        claims: [claim('C1', ['made-up'])],
      }
      assert.match((await raven.ok({ action: 'checkpoint', ...mended })).text, PUBLISHED)
      await harness.restart()
      assert.equal((await raven.ok({ action: 'complete' })).phase, 'completed')
    })

    if (mode === 'direct') return
    await t.test('a read and its registration share one program', async () => {
      write(
        'docs/wide.txt',
        `${'A line of filler that is long enough to make the logged copy spill.\n'.repeat(720)}The last word.\n`,
      )
      const { session, raven } = await started({ localRoots: ['docs'] })
      const sources = [{ sourceId: 'S1', url: 'docs/wide.txt', excerpt: 'The last word' }]
      const call = {
        action: 'checkpoint',
        taskId: raven.taskId,
        stage: 'read',
        summary: 'S.',
        artifact: 'So [@S1].',
        sources,
      }
      const { value } = await session.run(`await tools.read({ file_path: 'docs/wide.txt' })
        return (await tools.raven_task(${JSON.stringify(call)})).message`)
      assert.match(value, PUBLISHED)
    })
  })
}
