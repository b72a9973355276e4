import { t } from '@vscode/l10n';
import { shortId } from '../../core/base/git/history';
import { groupBy } from '../../core/base/group';
import { term } from '../../core/base/terms';
import { capitalised } from '../../core/base/text';
import type { Fragment, Topic } from '../../core/memory/entries';
import { addressOf, typeNamed } from '../../core/memory/names';
import type { Tombstone } from '../../core/memory/tombstones';
import { lookOf } from '../memory/looks';
import type { Topics } from '../memory/picks';
import type { ProjectModel } from '../projects/project-model';
import type { RowContent } from './row';

/** A topic's fragments are read when it is expanded. */
export async function memoryRows(project: ProjectModel): Promise<RowContent[]> {
  const { topics, deleted } = (await project.core('invoke', project.caller, 'memoryTopics', {})).data as Topics;
  const isOwn = ({ id }: Topic): number => Number(id === project.task?.topic);
  const rows = topics.toSorted((a, b) => isOwn(b) - isOwn(a)).map((topic) => topicRow(project, topic));
  const children = deleted.map(deletedRow);
  const graveyard = {
    key: '/deleted',
    text: t`Deleted topics`,
    description: `${deleted.length}`,
    icon: 'trash',
    children,
  };
  return deleted.length > 0 ? [...rows, graveyard] : rows;
}

function topicRow(project: ProjectModel, { id, title, status, path, fragmentCount, problem }: Topic): RowContent {
  const isActive = status === 'active';
  const isOwn = id === project.task?.topic;
  const topic = { topic: id };
  const size = fragmentCount === 1 ? t`1 fragment` : t`${fragmentCount} fragments`;
  const children = async (): Promise<RowContent[]> =>
    typeRows(id, await project.core('listFragments', project.caller, id));
  return {
    key: id,
    text: title,
    description: problem ?? [isOwn && t`this task`, !isActive && term(status), size].filter(Boolean).join(', '),
    details: [problem, path],
    icon: problem ? 'error' : isActive ? 'library' : 'archive',
    actions: {
      memoryAdd: isActive && { ...topic, docs: [] },
      memoryRead: topic,
      reveal: path ? { path } : false,
      linkTopic: isActive && Boolean(project.task) && !isOwn && topic,
      unlinkTopic: isOwn && {},
      memoryKeep: isActive && Boolean(project.task) && topic,
      memoryTasks: topic,
      memoryIndex: topic,
      memoryArchive: isActive && topic,
      restoreTopic: !isActive && topic,
      memoryDelete: topic,
    },
    children: fragmentCount > 0 ? children : undefined,
  };
}

function typeRows(topic: string, fragments: Fragment[]): RowContent[] {
  return [...groupBy(fragments, ({ type }) => type)].map(([type, ofType]) => {
    const { many, icon } = lookOf(type);
    const active = ofType.filter(({ status }) => status === 'active').length;
    return {
      key: type,
      text: many,
      description: active < ofType.length ? t`${active}, and ${ofType.length - active} retired` : `${active}`,
      actions: { memoryAdd: { topic, type: typeNamed(type), docs: [] } },
      children: ofType.map((fragment) => fragmentRow(topic, fragment, icon)),
      // States pile up, and are the least use later on.
      isExpanded: active > 0 && type !== 'state',
    };
  });
}

function fragmentRow(topic: string, fragment: Fragment, icon: string): RowContent {
  const { id, title, status, path, createdAt, createdBy, relatedDocs, problem } = fragment;
  const isActive = status === 'active';
  const citations = relatedDocs.filter((doc) => !/^[a-z][\w-]+:(?!\d)/i.test(doc));
  return {
    key: id,
    text: isActive ? title : `${capitalised(status)}: ${title}`,
    description: problem ?? citations[0],
    details: [problem, [createdAt, createdBy].filter(Boolean).join(', '), relatedDocs.join(', '), path],
    icon: problem ? 'error' : isActive ? icon : 'history',
    color: isActive ? undefined : 'disabledForeground',
    place: { path },
    actions: {
      openCitedFile: citations.length > 0 && { citations, fragment: path },
      memorySupersede: isActive && { topic, id },
      memoryLink: { from: addressOf({ topic, id }) },
    },
  };
}

function deletedRow({ topic, title, deletedAt, by, commit }: Tombstone): RowContent {
  return {
    key: topic,
    text: title || topic,
    description: deletedAt?.slice(0, 10),
    details: [[deletedAt, by, commit && shortId(commit)].filter(Boolean).join(', ')],
    icon: 'history',
    color: 'disabledForeground',
    click: ['memoryRead', { topic }],
    actions: { memoryRead: { topic }, restoreTopic: { topic } },
  };
}
