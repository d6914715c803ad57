<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tall-things" tilewidth="32" tileheight="48" tilecount="8" columns="4">
 <tileoffset x="0" y="-16"/>
 <image source="tall-things.png" width="128" height="96"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="500"/>
   <frame tileid="1" duration="500"/>
  </animation>
 </tile>
</tileset>
