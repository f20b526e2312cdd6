import { z } from 'zod';
import { isObject, weightsOf } from '../../../shared/lims/result-fields.ts';
import { type ResultsError, validateTestResults } from '../../../shared/lims/validate-results.ts';
import { ApiError } from '../api-error.ts';
import { detailsOfSample, sampleExists } from '../database/samples.ts';
import { publishSample, submitResults } from '../drafts.ts';
import { flagParam, jsonParam, paramsOf, timeParam } from '../http/params.ts';
import type { ApiCall, Route } from '../http/route.ts';
import { COMPOUNDS } from '../reference/compounds.ts';
import { sampleToChange } from './lookup.ts';

const submitParams = z.object({
  test_results: jsonParam,
  publish_data: flagParam.optional(),
  date_published: timeParam.optional(),
});

function postTestResults(call: ApiCall) {
  const { database, stamp } = call;
  if (!sampleExists(database, call.id)) {
    throw refusal({ code: 'invalid_sample_id', message: 'There is no sample with this ID.' });
  }
  const sample = sampleToChange(call);
  const params = paramsOf(call, submitParams);
  const validation = validateTestResults(params.test_results, COMPOUNDS, weightsOf(detailsOfSample(sample)));
  if (!validation.ok) throw refusal(validation.error);
  const publish = params.publish_data ?? publishFlagIn(params.test_results);

  submitResults(call, sample, validation.results, stamp);
  if (publish) publishSample(database, sample, stamp, params.date_published);
  return {};
}

/** The specification does not say where `publish_data` goes, so it is also taken from inside the JSON. */
function publishFlagIn(submission: unknown): boolean {
  const flag = (isObject(submission) ? submission.publish_data : null) ?? false;
  if (typeof flag === 'boolean') return flag;
  throw refusal({
    code: 'invalid_field',
    message: 'publish_data must be true or false.',
    field: 'publish_data',
  });
}

function refusal({ code, message, field, category }: ResultsError): ApiError {
  return new ApiError(400, code, message, { error_field: field, error_category: category });
}

export const TEST_RESULTS_ROUTE: Route = {
  method: 'POST',
  path: '/v0/labs/sample/:id/test_results',
  caller: 'lab',
  handle: postTestResults,
};
