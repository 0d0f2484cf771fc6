import type { Tensor } from '@tensorflow/tfjs-core';
import { execute, native, op, typeOf } from './backend.js';
import { DataType, OUTSIDE_XLA } from './binding.js';

const FLOAT = { type: DataType.float32 };
let created = 0;

/** A float32 tensor that stays on the device from one step to the next. It takes the shape of what is assigned. */
export class Variable {
  private readonly name = `variable${created++}`;

  /** `shape` may leave sizes open as -1. */
  constructor(readonly shape: number[]) {}

  handle(): Tensor {
    return execute('VarHandleOp', [], { dtype: FLOAT, shape: { shape: this.shape }, shared_name: this.name })[0];
  }

  read(): Tensor {
    return execute('ReadVariableOp', [this.handle()], { dtype: FLOAT })[0];
  }

  assign(value: Tensor): void {
    // An array's memory belongs to JavaScript, and TensorFlow must not be the one to let go of it on another thread.
    const owned = native(value).values ? op('DeepCopy', [value]) : value;
    // XLA cannot change a variable's shape.
    const outside = this.shape.includes(-1) && OUTSIDE_XLA;
    execute('AssignVariableOp', [this.handle(), owned], { dtype: typeOf(value), ...outside }, 0);
  }

  add(value: Tensor): void {
    execute('AssignAddVariableOp', [this.handle(), value], { dtype: typeOf(value) }, 0);
  }

  /** Runs one of TensorFlow's in-place optimiser operations, whose leading inputs are this and other variables. */
  apply(operation: string, others: Variable[], inputs: Tensor[]): void {
    execute(operation, [...[this, ...others].map((variable) => variable.handle()), ...inputs], { T: FLOAT }, 0);
  }
}
