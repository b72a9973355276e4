import { defineOperation, YES } from '../operation';

const TOPIC = { type: 'text', required: true, description: 'the id of the topic', prompt: 'Which topic?' } as const;
const BY = { type: 'text', description: 'who does this; you, if left out' } as const;
const COMMIT = { type: 'text', description: 'the commit that holds the topic; HEAD, if left out' } as const;

export const memoryOperations = {
  memoryTopics: defineOperation({
    command: 'memory topics',
    title: 'List Memory Topics',
    description: "List work memory's topics: active, archived and deleted",
    effect: 'read',
    fields: {},
    load: async () => (await import('./commands/topics')).showTopics,
  }),
  memoryInit: defineOperation({
    command: 'memory init',
    title: 'New Memory Topic',
    description: 'Make a topic in work memory',
    effect: 'write',
    fields: {
      title: {
        type: 'text',
        required: true,
        description: 'what the topic is about',
        prompt: 'What is the topic about?',
      },
      topic: { type: 'text', description: 'its id; made from the title, if left out' },
      desc: { type: 'text', description: 'a short introduction' },
    },
    load: async () => (await import('./commands/topics')).initTopic,
  }),
  memoryAdd: defineOperation({
    command: 'memory add',
    title: 'Add to Work Memory',
    description: 'Add a decision, know-how, a pitfall, a state or a pointer to a topic',
    effect: 'write',
    fields: {
      topic: TOPIC,
      type: {
        type: 'text',
        required: true,
        description: 'decision, knowhow, pitfall, state or pointer',
        prompt: 'Is it a decision, knowhow, a pitfall, a state or a pointer?',
      },
      id: { type: 'text', description: 'a short name; made from the title, if left out' },
      title: {
        type: 'text',
        required: true,
        description: 'the point, in one line',
        prompt: 'What is the point, in one line?',
      },
      body: {
        type: 'text',
        description: 'what the next person must know',
        prompt: 'What must the next person know, and why?',
      },
      bodyFile: { type: 'text', description: 'a file that holds the body' },
      docs: {
        type: 'text',
        isList: true,
        description: 'what it is about, with commas: src/cart.ts:12, commit:4be91c7, task:TASK-0008',
      },
      links: { type: 'text', isList: true, description: 'related fragments, with commas: <topic>/<id>' },
      by: BY,
    },
    load: async () => (await import('./commands/add')).addToMemory,
  }),
  memoryRead: defineOperation({
    command: 'memory read',
    title: 'Read Memory Topic',
    description: "Print a topic's fragments, with excerpts of the files that they cite",
    effect: 'read',
    fields: {
      topic: TOPIC,
      types: { type: 'text', isList: true, description: 'only these types, with commas: decision,pitfall' },
      withLinks: { type: 'flag', description: 'also the fragments that these link to' },
      all: { type: 'flag', description: 'also the text of superseded and closed fragments' },
      commit: { type: 'text', description: 'the topic as it was in this commit' },
    },
    load: async () => (await import('./commands/read')).readTopic,
  }),
  memorySupersede: defineOperation({
    command: 'memory supersede',
    title: 'Supersede Memory Fragment',
    description: 'Retire a fragment, and name or write what replaces it',
    effect: 'write',
    fields: {
      topic: TOPIC,
      id: {
        type: 'text',
        required: true,
        description: 'the fragment that no longer holds',
        prompt: 'Which fragment no longer holds?',
      },
      by: { type: 'text', description: 'an existing fragment that replaces it: <id> or <topic>/<id>' },
      newId: { type: 'text', description: 'a short name for a new fragment that replaces it' },
      newTitle: { type: 'text', description: "the new fragment's title", prompt: 'What holds instead, in one line?' },
      newBody: {
        type: 'text',
        description: "the new fragment's body",
        prompt: 'What must the next person know, and why?',
      },
      newBodyFile: { type: 'text', description: 'a file that holds the new body' },
      newBy: { type: 'text', description: "the new fragment's author; the old one's, if left out" },
      undo: { type: 'flag', description: 'put a superseded fragment back in force' },
    },
    load: async () => (await import('./commands/supersede')).supersedeFragment,
  }),
  memoryLink: defineOperation({
    command: 'memory link',
    title: 'Link Memory Fragments',
    description: 'Link two fragments to each other',
    effect: 'write',
    fields: {
      from: {
        type: 'text',
        required: true,
        description: 'one fragment, as <topic>/<id>',
        prompt: 'Link which fragment?',
      },
      to: { type: 'text', required: true, description: 'the other, as <topic>/<id>', prompt: 'To which fragment?' },
    },
    load: async () => (await import('./commands/link')).linkFragments,
  }),
  memoryRelink: defineOperation({
    command: 'memory relink',
    title: 'Follow Moved Code in Memory Topic',
    description: "Point a topic's citations at the files and lines that they moved to",
    effect: 'write',
    fields: { topic: TOPIC, id: { type: 'text', description: 'only this fragment' } },
    load: async () => (await import('./commands/relink')).relinkTopic,
  }),
  memoryIndex: defineOperation({
    command: 'memory index',
    title: 'Rebuild Memory Indexes',
    description: "Write each topic's _index.md again from its fragments",
    effect: 'write',
    fields: { topic: { type: 'text', description: 'only this topic' } },
    load: async () => (await import('./commands/topics')).rebuildIndexes,
  }),
  memoryTasks: defineOperation({
    command: 'memory tasks',
    title: 'Link Memory Topic to Task Files',
    description: 'Show or change which numbered task files belong to a topic',
    effect: 'write',
    fields: {
      topic: TOPIC,
      set: { type: 'text', isList: true, description: 'all of the numbers, with commas: 5,8,15' },
      add: {
        type: 'text',
        isList: true,
        description: 'numbers to add',
        prompt: 'Add which task numbers, such as 8, 15?',
      },
      remove: { type: 'text', isList: true, description: 'numbers to remove' },
      numbers: { type: 'words', positional: true, description: 'the same as --set' },
    },
    load: async () => (await import('./commands/tasks')).linkTasks,
  }),
  memoryArchive: defineOperation({
    command: 'memory archive',
    title: 'Archive Memory Topic',
    description: 'Retire a topic that is safely committed, or bring back an archived or deleted one',
    effect: 'write',
    fields: {
      topic: TOPIC,
      commit: COMMIT,
      undo: { type: 'flag', description: 'make it active again, from its commit if its files are gone' },
    },
    load: async () => (await import('./commands/archive')).archiveTopic,
  }),
  memoryDelete: defineOperation({
    command: 'memory delete',
    title: 'Delete Memory Topic',
    description: 'Remove a topic that is safely committed, and leave a tombstone that names the commit',
    effect: 'write',
    fields: {
      topic: TOPIC,
      commit: COMMIT,
      by: BY,
      confirm: YES,
      yes: { type: 'flag', description: 'the same as --confirm' },
    },
    load: async () => (await import('./commands/delete')).deleteTopic,
  }),
};

/** For a model, which has room for one tool: its arguments say whether it lists, reads or adds. It is not in the catalog. */
export const memoryTool = defineOperation({
  command: 'memory',
  title: 'Read or Add to Work Memory',
  description:
    'Lasting project knowledge. No arguments: list topics. topic: read it. With type, title and body: add to it',
  effect: 'write',
  fields: {
    topic: { type: 'text', description: 'its id, old or new' },
    type: { type: 'text', description: 'decision, knowhow, pitfall, state or pointer' },
    title: { type: 'text', description: 'the point, in one line' },
    body: { type: 'text', description: 'details, and why' },
    docs: { type: 'texts', description: 'path or path:line' },
    supersedes: { type: 'text', description: 'id that it replaces' },
  },
  load: async () => (await import('./commands/tool')).useMemory,
});
