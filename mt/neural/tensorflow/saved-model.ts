import protobuf from 'protobufjs';
import type { Attribute, DataType, Values } from './binding.js';

interface Constant {
  values: Values;
  shape: number[];
  dtype: DataType;
}

export interface GraphNode {
  name: string;
  op: string;
  /** `node:output`, or `^node` for a node that must only have run first. */
  inputs: string[];
  attributes: Record<string, Attribute | Constant>;
}

export const TAG = 'serve';

/** The few fields that we write of TensorFlow's SavedModel, GraphDef and the messages inside, by their numbers. */
const SCHEMA = `syntax = "proto3";
  message SavedModel { int64 schemaVersion = 1; repeated MetaGraph metaGraphs = 2; }
  message MetaGraph { MetaInfo info = 1; Graph graph = 2; }
  message MetaInfo { repeated string tags = 4; }
  message Graph { repeated Node nodes = 1; Versions versions = 4; }
  message Versions { int32 producer = 1; }
  message Node { string name = 1; string op = 2; repeated string inputs = 3; map<string, Value> attributes = 5; }
  message Value {
    oneof kind { string text = 2; int64 integer = 3; bool flag = 5; int32 type = 6; Shape shape = 7; Tensor tensor = 8; }
  }
  message Shape { repeated Dimension dimensions = 2; }
  message Dimension { int64 size = 1; }
  message Tensor { int32 dtype = 1; Shape shape = 2; bytes content = 4; }`;

/** The GraphDef version of TensorFlow 2.19. Without one, old rules apply, under which a scalar's shape is unknown. */
const PRODUCER = 2129;

const SavedModel = protobuf.parse(SCHEMA).root.lookupType('SavedModel');

/** The bytes of a `saved_model.pb` that holds this graph. */
export function encodeSavedModel(graph: GraphNode[]): Uint8Array {
  const nodes = graph.map((node) => ({
    ...node,
    attributes: Object.fromEntries(Object.entries(node.attributes).map(([name, value]) => [name, encodeValue(value)])),
  }));
  const metaGraph = { info: { tags: [TAG] }, graph: { nodes, versions: { producer: PRODUCER } } };
  return SavedModel.encode({ schemaVersion: 1, metaGraphs: [metaGraph] }).finish();
}

function encodeValue(value: Attribute | Constant): object {
  if (typeof value === 'string') return { text: value };
  if (typeof value === 'number') return { integer: value };
  if (typeof value === 'boolean') return { flag: value };
  if ('type' in value) return value;
  const shape = { dimensions: value.shape.map((size) => ({ size })) };
  if (!('values' in value)) return { shape };
  const { buffer, byteOffset, byteLength } = value.values;
  return { tensor: { dtype: value.dtype, shape, content: new Uint8Array(buffer, byteOffset, byteLength) } };
}
