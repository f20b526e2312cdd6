import { z } from 'zod';
import { IMAGE_SUBTYPES } from '../../../shared/lims/choices.ts';
import { addFile } from '../database/files.ts';
import { addLog } from '../database/logs.ts';
import { noteSampleChange, noteVisibleChange, subjectOf, updateSample } from '../database/samples.ts';
import { saveDraftCoa } from '../drafts.ts';
import { urlOf } from '../files/links.ts';
import { checkUpload } from '../files/upload.ts';
import { flagParam, integerParam, paramsOf } from '../http/params.ts';
import type { ApiCall, Route } from '../http/route.ts';
import { orderToChange, sampleToChange } from './lookup.ts';

const imageParams = z.object({
  set_cover_image: flagParam.optional(),
  set_as_cover: flagParam.optional(),
  subtype: integerParam.refine((id) => id < IMAGE_SUBTYPES.length, 'Must be from 0 to 3').default(0),
});

function postCoa(call: ApiCall) {
  const sample = sampleToChange(call);
  const file = saveDraftCoa(call.database, sample, checkUpload(call.files, 'coa'), call.stamp);
  return { coa_url: urlOf(call, file) };
}

function postAddition(call: ApiCall) {
  const { database, stamp } = call;
  const sample = sampleToChange(call);
  const content = checkUpload(call.files, 'coa_addition');
  const file = addFile(database, subjectOf(sample), 'coa_addition', content, stamp.time);
  noteSampleChange(database, sample, `Uploaded CoA Addition: ${file.filename}`, stamp);
  return { addition_url: urlOf(call, file) };
}

function postImage(call: ApiCall) {
  const { database, stamp } = call;
  const sample = sampleToChange(call);
  const params = paramsOf(call, imageParams);
  const file = addFile(database, subjectOf(sample), 'image', checkUpload(call.files, 'image'), stamp.time);
  if (params.set_cover_image ?? params.set_as_cover)
    updateSample(database, sample, { cover_image_id: file.id });
  noteVisibleChange(
    database,
    sample,
    `Uploaded Image: ${file.filename} (${IMAGE_SUBTYPES[params.subtype]})`,
    stamp,
  );
  return { image_url: urlOf(call, file) };
}

function postDocument(call: ApiCall) {
  const { database, stamp } = call;
  const subject = { orderNumber: orderToChange(call).number };
  const file = addFile(database, subject, 'document', checkUpload(call.files, 'document'), stamp.time);
  addLog(database, subject, `Uploaded Document: ${file.filename}`, stamp);
  return { document_url: urlOf(call, file) };
}

function upload(path: string, handle: Route['handle']): Route {
  return { method: 'POST', path, caller: 'lab', handle };
}

export const UPLOAD_ROUTES: Route[] = [
  upload('/v0/labs/sample/:id/coa', postCoa),
  upload('/v0/labs/sample/:id/coa_addition', postAddition),
  upload('/v0/labs/sample/:id/image', postImage),
  upload('/v0/labs/order/:id/document', postDocument),
];
