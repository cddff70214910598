import type { AtomFeed, DcNs, DcTermsNs, GooglePlayNs, ItunesNs, MediaNs } from "feedsmith";

interface Extended {
  atom?: Partial<AtomFeed.Entry<string>>;
  dc?: DcNs.ItemOrFeed<string>;
  dcterms?: DcTermsNs.ItemOrFeed<string>;
  googleplay?: GooglePlayNs.Item;
  itunes?: ItunesNs.Item;
  media?: MediaNs.ItemOrFeed;
}

type Found = Partial<Record<"title" | "link" | "summary" | "author" | "published", string>>;

/** An item's fields as the common extensions give them. The first URL among `addresses` may serve as its link. */
export function extensionsOf(item: Extended, ...addresses: (string | undefined)[]): Found {
  const { atom, dc, dcterms, googleplay, itunes, media = {} } = item;
  const groups = [media, ...(media.groups ?? [])];
  const files = groups.flatMap(({ contents = [] }) => contents);
  const inMedia = (read: (part: MediaNs.Group) => string | undefined): string | undefined =>
    [...groups, ...files].map(read).find(Boolean);
  const links = [
    atom?.links?.find(({ rel = "alternate" }) => rel === "alternate")?.href,
    ...addresses,
    inMedia(({ player }) => player?.url),
    files[0]?.url,
    dc?.identifiers?.[0],
  ];
  return {
    title: dc?.titles?.[0] ?? itunes?.title ?? inMedia(({ title }) => title?.value) ?? atom?.title?.value,
    link: links.find((link) => link && /^https?:/.test(link)),
    summary:
      inMedia(({ description }) => description?.value) ??
      itunes?.summary ??
      itunes?.subtitle ??
      googleplay?.description ??
      dc?.descriptions?.[0] ??
      dcterms?.abstracts?.[0] ??
      (atom?.summary ?? atom?.content)?.value,
    author:
      dc?.creators?.[0] ??
      dcterms?.creators?.[0] ??
      itunes?.author ??
      atom?.authors?.[0]?.name ??
      inMedia(({ credits }) => credits?.[0]?.value),
    published:
      atom?.published ??
      atom?.updated ??
      (dc?.dates ?? dcterms?.issued ?? dcterms?.created ?? dcterms?.dates ?? dcterms?.modified)?.[0],
  };
}
