// The types of metadata. In each, R is what may stand for a string, a list or an object.

import type { IResolvable } from "cdktf";

/** An object that owns another, which is deleted once its owners are gone. */
export type OwnerReference<R = IResolvable> = {
  apiVersion: string | R;
  kind: string | R;
  name: string | R;
  uid: string | R;
  /** Whether the owner is the managing controller. */
  controller?: boolean | IResolvable | undefined;
  /** Whether a foreground deletion of the owner waits for this object. */
  blockOwnerDeletion?: boolean | IResolvable | undefined;
};

type Named<R> = {
  /** The name of the object, unique for its kind and namespace. */
  name: string | R;
  /** Has no effect beside a name. */
  generateName?: string | R | undefined;
};

type Nameless = {
  name?: undefined;
  /** @deprecated The provider cannot apply an object that has no name. */
  generateName: string | IResolvable;
};

type Common<R> = {
  /** Keys and values by which objects are selected. */
  labels?: { [key: string]: string | R } | R | undefined;
  /** Keys and values that tools keep with the object. */
  annotations?: { [key: string]: string | R } | R | undefined;
  /** What must be done before the object is deleted. */
  finalizers?: (string | R)[] | R | undefined;
  ownerReferences?: (OwnerReference<R> | R)[] | R | undefined;
};

type InNamespace<R> = {
  /** The namespace of the object. The provider assumes none. */
  namespace: string | R;
};

type InCluster = {
  /** This kind has no namespace. */
  namespace?: undefined;
};

type InEither<R> = {
  /** The namespace of the object. The provider demands one for a namespaced kind, and refuses one for any other. */
  namespace?: string | R | undefined;
};

type Resolvable = (Named<IResolvable> | Nameless) & Common<IResolvable>;

/** The metadata of an object that lives in a namespace. */
export type NamespacedMetadata = Resolvable & InNamespace<IResolvable>;
/** The metadata of an object that belongs to the whole cluster. */
export type ClusterMetadata = Resolvable & InCluster;
/** The metadata of an object whose scope its schema does not tell. */
export type Metadata = Resolvable & InEither<IResolvable>;

// The same three, for cdktf.tokens=scalars.
export type PlainNamespacedMetadata = Named<never> & Common<never> & InNamespace<never>;
export type PlainClusterMetadata = Named<never> & Common<never> & InCluster;
export type PlainMetadata = Named<never> & Common<never> & InEither<never>;
