// What the kernels that infer and cover share.

@group(0) @binding(6) var<storage, read_write> code: array<Instruction>;
@group(0) @binding(7) var<storage, read_write> facts: array<Fact>;
@group(0) @binding(8) var<storage, read_write> groups: array<Group>;
@group(0) @binding(9) var<storage, read_write> lanes: array<Lane>;
