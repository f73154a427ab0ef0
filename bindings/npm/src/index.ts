export { RayBatch } from "./casts.js";
export type { Hit, Query, Ray, Sweep } from "./casts.js";
export type { Character, Report } from "./character.js";
export { Crowd } from "./crowd.js";
export type { CharacterOptions } from "./crowd.js";
export { loadDocument } from "./document/load.js";
export type { DocumentOptions, LoadedDocument, Omission } from "./document/load.js";
export { SurefootError } from "./error.js";
export type {
  BoundsFields as Bounds,
  ContactFields as Contact,
  ImpulseFields as Impulse,
  InputFields,
  ModeId,
  Preset,
  ReconciliationFields as Reconciliation,
  SettingsFields as Settings,
  StateFields,
  SurfaceKind,
  UpSource,
} from "./generated/api.js";
export { init } from "./module.js";
export type { ModuleSource } from "./module.js";
export type { Motor, MoveOptions } from "./motor.js";
export { Mover } from "./mover.js";
export type { MovementMode, MoverOptions } from "./mover.js";
export { PredictedCharacter, Predictor } from "./prediction.js";
export type { PredictionOptions, Rules } from "./prediction.js";
export { Shape } from "./shape.js";
export type { Points, ShapeDef } from "./shape.js";
export { Input, State } from "./state.js";
export type { GravityZone, Surface, SurfaceMaterial, SurfaceMotion, SurfaceOptions, Volume } from "./surface.js";
export type { Pose, Quat, Vec2, Vec3 } from "./vectors.js";
export { stableId, World } from "./world.js";
export type { VolumeFilter } from "./world.js";
