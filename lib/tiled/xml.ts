// Turns Tiled's XML (TMX, TSX and TX) into what its JSON formats hold, so that one reader serves both.
import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import type { Fields } from '../core/input/check.ts';

const NUMERIC =
  /^(id|gid|firstgid|x|y|width|height|rotation|offset[xy]|skew[xy]|tile(width|height|count)|hexsidelength)$/;

const LAYER_TYPES: Readonly<Record<string, string>> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  imagelayer: 'imagelayer',
  group: 'group',
};

/** Text that is no number stays text, for the reader to refuse by its field's name. */
function numberIn(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

function childrenOf(parent: XmlElement | undefined, name?: string): XmlElement[] {
  const children = (parent?.children ?? []).filter((node): node is XmlElement => node.type === 'element');
  return name === undefined ? children : children.filter((child) => child.name === name);
}

function child<T>(parent: XmlElement, name: string, convert: (element: XmlElement) => T): T | undefined {
  const [element] = childrenOf(parent, name);
  return element && convert(element);
}

function propertyValue(property: XmlElement): unknown {
  // A string of several lines is the element's text.
  const { type, value = property.text } = property.attributes;
  if (type === 'class') return propertiesOf(property);
  if (type === 'list') return childrenOf(property, 'item').map((item) => ({ value: propertyValue(item) }));
  if (type === 'bool') return value === 'true' || value === '1';
  return type === 'int' || type === 'float' || type === 'object' ? numberIn(value || '0') : value;
}

function propertiesOf(element: XmlElement): Fields {
  const properties = childrenOf(childrenOf(element, 'properties')[0], 'property');
  return Object.fromEntries(properties.map((property) => [property.attributes.name, propertyValue(property)]));
}

function fieldsOf(element: XmlElement): Fields {
  const attributes = Object.entries(element.attributes);
  const fields = attributes.map(([name, text]) => [name, NUMERIC.test(name) ? numberIn(text) : text]);
  return Object.fromEntries([...fields, ['properties', propertiesOf(element)]]);
}

function pointsOf({ attributes: { points = '' } }: XmlElement): Fields[] {
  return (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',').map(numberIn);
    return { x, y };
  });
}

function objectOf(element: XmlElement): Fields {
  const shapes = childrenOf(element)
    .filter(({ name }) => name !== 'properties')
    .map((shape) => [shape.name, shape.name.startsWith('poly') ? pointsOf(shape) : true]);
  return { ...fieldsOf(element), ...Object.fromEntries(shapes) };
}

function tilesOf(data: XmlElement): Fields {
  const { encoding } = data.attributes;
  const gidsOf = (element: XmlElement) =>
    encoding ? element.text : childrenOf(element, 'tile').map(({ attributes }) => numberIn(attributes.gid ?? '0'));
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...fieldsOf(chunk), data: gidsOf(chunk) }));
  return { ...data.attributes, ...(chunks.length > 0 ? { chunks } : { data: gidsOf(data) }) };
}

function layersOf(parent: XmlElement): Fields[] {
  return childrenOf(parent)
    .filter(({ name }) => Object.hasOwn(LAYER_TYPES, name))
    .map((element) => ({
      ...fieldsOf(element),
      ...child(element, 'data', tilesOf),
      type: LAYER_TYPES[element.name],
      objects: childrenOf(element, 'object').map(objectOf),
      layers: layersOf(element),
    }));
}

function tileOf(element: XmlElement): Fields {
  const image = child(element, 'image', fieldsOf);
  return {
    ...fieldsOf(element),
    imagewidth: image?.width,
    imageheight: image?.height,
    objectgroup: layersOf(element)[0],
  };
}

function tilesetOf(element: XmlElement): Fields {
  return {
    ...fieldsOf(element),
    tileoffset: child(element, 'tileoffset', fieldsOf),
    grid: child(element, 'grid', fieldsOf),
    tiles: childrenOf(element, 'tile').map(tileOf),
  };
}

/** A map, a tileset or a template. Its `type` says which. */
export function fromXml(text: string): Fields {
  const root = parseXml(text).root as XmlElement;
  const type = root.name;
  if (type === 'tileset') return { ...tilesetOf(root), type };
  const tilesets = childrenOf(root, 'tileset').map(tilesetOf);
  if (type === 'template') return { type, tileset: tilesets[0], object: child(root, 'object', objectOf) };
  return { ...fieldsOf(root), type, infinite: root.attributes.infinite === '1', tilesets, layers: layersOf(root) };
}
