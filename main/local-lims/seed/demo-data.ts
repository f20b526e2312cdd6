import type { Category } from '../../../shared/lims/categories.ts';
import type { NewSampleInput } from '../../../shared/lims/new-order.ts';
import type { TestResults } from '../../../shared/lims/test-results.ts';
import type { NewOrganization } from '../database/organizations.ts';
import { type LabSetUp, license } from './lab.ts';

// Every company, address, license and number here is made up.

function company(name: string, host: string, street: string, licenseType: string): NewOrganization {
  return {
    name,
    email: `orders@${host}.example.com`,
    url: `https://${host}.example.com`,
    address: { address_line_1: street, city: 'Exampleton', state_abbreviation: 'OR', zipcode: '97000' },
    license: license(`DEMO-${host.toUpperCase()}-001`, 'Adult Use', licenseType),
  };
}

export const DEMO_LAB: LabSetUp = {
  details: company('Demo Analytical Lab', 'lab', '100 Example Street', 'Testing Facility'),
  orderCode: 'DEM',
  pricesInCents: {
    cannabinoids: 7500,
    terpenes: 6500,
    metals: 9000,
    pesticides: 15_000,
    mycotoxins: 6000,
    solvents: 7000,
    microbials: 8500,
    moisture: 1500,
    water_activity: 2000,
  },
};

type DemoSample = Omit<NewSampleInput, 'test_package_ids'> & { results?: TestResults };

export interface DemoOrder {
  client: NewOrganization;
  daysAgo: number;
  stage: 'placed' | 'in-progress' | 'completed';
  tests: readonly Category[] | 'all';
  /** The abbreviations of the test types that are rushed. */
  rushed?: string[];
  samples: DemoSample[];
}

const FARM = company('Example Ridge Farms', 'farm', '12 Orchard Road', 'Cultivation Center');
const GREENHOUSE = company('Sample Valley Greenhouse', 'greenhouse', '480 Valley Way', 'Cultivation Center');
const EXTRACTOR = company('Placeholder Extracts', 'extracts', '7 Depot Lane', 'Other');
const KITCHEN = company('Testwell Confections', 'kitchen', '55 Market Street', 'Other');

const INDOOR_FLOWER = { type_id: 1, production_method_id: 1, batch_size: 15, batch_size_unit: 'lb' } as const;
const GREENHOUSE_FLOWER = { ...INDOOR_FLOWER, production_method_id: 3 };
const PRE_ROLL = { type_id: 4, production_method_id: 3, unit_description: 'Pre-roll', unit_weight: 1 };
const DISTILLATE = { type_id: 20, production_method_id: 22, batch_size: 2400 };
const LIVE_RESIN = { type_id: 21, production_method_id: 20, batch_size: 850 };
const ROSIN = { type_id: 22, production_method_id: 23, batch_size: 300 };
const GUMMY = {
  type_id: 40,
  production_method_id: 40,
  unit_description: 'Gummy',
  unit_weight: 4.5,
  units_per_serving: 1,
  servings_per_container: 10,
};

const INDICA = 2;
const SATIVA = 3;
const HYBRID = 4;
const HIGH_CBD = 5;

type Product = Omit<DemoSample, 'name' | 'classification_id'>;

function sample(strain: string, form: string, classification: number, product: Product): DemoSample {
  return { ...product, name: `${strain} ${form}`, strain_name: strain, classification_id: classification };
}

function potency(percentages: Record<string, string>): TestResults {
  const compounds = Object.entries(percentages).map(([name, value]) => ({ name, value, loq: '0.05' }));
  const info = { input_units: '%', report_units: '%', status: 3, method: 'HPLC-UV' };
  return { categories: { cannabinoids: { info_fields: info, compounds } } };
}

const USUAL_TESTS = ['cannabinoids', 'terpenes', 'metals'] as const;

/** Oldest first. */
export const DEMO_ORDERS: DemoOrder[] = [
  {
    client: FARM,
    daysAgo: 6,
    stage: 'in-progress',
    tests: 'all',
    samples: [
      sample('Blue Dream', 'Flower', HYBRID, INDOOR_FLOWER),
      sample('Sour Diesel', 'Flower', SATIVA, INDOOR_FLOWER),
      sample('Northern Lights', 'Flower', INDICA, INDOOR_FLOWER),
    ],
  },
  {
    client: FARM,
    daysAgo: 5,
    stage: 'completed',
    tests: ['cannabinoids'],
    samples: [
      {
        ...sample('OG Kush', 'Flower', HYBRID, INDOOR_FLOWER),
        results: potency({
          thca: '23.41',
          d9_thc: '0.62',
          cbda: '0.07',
          cbd: '0',
          cbga: '0.84',
          cbg: '0.11',
        }),
      },
      {
        ...sample('Harlequin', 'Flower', HIGH_CBD, INDOOR_FLOWER),
        results: potency({
          thca: '5.12',
          d9_thc: '0.31',
          cbda: '10.86',
          cbd: '0.44',
          cbga: '0.37',
          cbg: '0',
        }),
      },
    ],
  },
  {
    client: EXTRACTOR,
    daysAgo: 4,
    stage: 'in-progress',
    tests: USUAL_TESTS,
    samples: [
      sample('Wedding Cake', 'Live Resin', HYBRID, LIVE_RESIN),
      sample('Papaya', 'Rosin', INDICA, ROSIN),
      sample('Jack Herer', 'Distillate', SATIVA, DISTILLATE),
    ],
  },
  {
    client: GREENHOUSE,
    daysAgo: 3,
    stage: 'placed',
    tests: USUAL_TESTS,
    samples: [
      sample('White Widow', 'Flower', HYBRID, GREENHOUSE_FLOWER),
      sample('Super Lemon Haze', 'Flower', SATIVA, GREENHOUSE_FLOWER),
    ],
  },
  {
    client: KITCHEN,
    daysAgo: 2,
    stage: 'in-progress',
    tests: USUAL_TESTS,
    samples: [
      sample('Pineapple Express', 'Distillate', HYBRID, DISTILLATE),
      sample('Pineapple Express', 'Gummies', HYBRID, GUMMY),
    ],
  },
  {
    client: GREENHOUSE,
    daysAgo: 1,
    rushed: ['CAN'],
    stage: 'in-progress',
    tests: USUAL_TESTS,
    samples: [
      sample('Gelato', 'Flower', HYBRID, GREENHOUSE_FLOWER),
      sample('Durban Poison', 'Flower', SATIVA, GREENHOUSE_FLOWER),
      sample('Granddaddy Purple', 'Flower', INDICA, GREENHOUSE_FLOWER),
      sample('Gelato', 'Pre-roll', HYBRID, PRE_ROLL),
    ],
  },
];
