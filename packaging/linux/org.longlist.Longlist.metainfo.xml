<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.longlist.Longlist</id>
  <name>Longlist</name>
  <summary>Turn conference dumps into reading lists</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Longlist keeps dumps of conference abstracts in a library on your computer and works out which paper
      each abstract is. Search, tag, annotate and order the papers, then export them as BibTeX or Markdown.
    </p>
  </description>
  <launchable type="desktop-id">org.longlist.Longlist.desktop</launchable>
  <provides>
    <binary>longlist</binary>
    <mediatype>application/x-longlist</mediatype>
    <mediatype>application/x-longlist-list</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
