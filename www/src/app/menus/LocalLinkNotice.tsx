import { Notice } from "../../ui/Notice";

/** On every device, these host names mean that device itself. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Says so if links to this copy of the page open nowhere else. */
export function LocalLinkNotice() {
  if (location.protocol === "file:")
    return <Notice>This page is a file. Others need their own copy, and the part of the link from # on.</Notice>;
  if (!LOOPBACK.test(location.hostname)) return null;
  return (
    <Notice>
      Nobody else can open this link: {location.hostname} means this computer. Put the site on a web server, or hand out
      the single file from Export.
    </Notice>
  );
}
