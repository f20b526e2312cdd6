// What `import … from 'assay-bridge'` gives.

export type { Compound } from '../../shared/lims/compounds.ts';
export type { OrderAction } from '../../shared/lims/order-actions.ts';
export { ORDER_STATUS } from '../../shared/lims/order-status.ts';
export type {
  Address,
  CategoryRecord,
  ClientRecord,
  CompoundResult,
  FileRecord,
  FullOrder,
  FullSample,
  InfoFields,
  LabDataRecord,
  LabRecord,
  License,
  LogRecord,
  NamedRecord,
  NewOrderInput,
  NewSampleInput,
  OrderChanges,
  OrderRecord,
  ProductionMethod,
  PublishedOrder,
  PublishedSample,
  SampleCategory,
  SampleChanges,
  SampleDetails,
  SampleRecord,
  SampleType,
  TestPackage,
  TestType,
  WeightOnHand,
} from '../../shared/lims/records.ts';
export { RESULT_STATUS, type TestResults } from '../../shared/lims/test-results.ts';
export { parseLimsTime } from '../../shared/lims/timestamps.ts';
export { UserError } from '../basics/errors.ts';
export { LimsClient, type SampleRead } from './client.ts';
export { LimsCustomerClient } from './customer-client.ts';
export { LimsError, type LimsErrorKind } from './errors.ts';
export type { Upload } from './files.ts';
export type { LabFilter, OrderFilter, SampleFilter } from './filters.ts';
export type {
  DatedStatusOptions,
  ImageOptions,
  Invitation,
  StatusOptions,
  SubmitOptions,
  WeightChange,
} from './inputs.ts';
export type { LimsClientOptions, SystemNetwork } from './options.ts';
export type { Page, PagedList, PageOptions } from './paging.ts';
