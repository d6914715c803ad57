<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="trimmings" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="trimmings.png" width="128" height="112"/>
 <tile id="4">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="1300"/>
   <frame tileid="7" duration="160"/>
   <frame tileid="6" duration="160"/>
   <frame tileid="7" duration="160"/>
   <frame tileid="6" duration="700"/>
   <frame tileid="12" duration="1500"/>
  </animation>
 </tile>
 <tile id="13">
  <animation>
   <frame tileid="13" duration="1900"/>
   <frame tileid="14" duration="180"/>
   <frame tileid="13" duration="180"/>
   <frame tileid="14" duration="400"/>
  </animation>
 </tile>
 <tile id="15">
  <animation>
   <frame tileid="15" duration="650"/>
   <frame tileid="20" duration="650"/>
  </animation>
 </tile>
 <tile id="21">
  <animation>
   <frame tileid="21" duration="200"/>
   <frame tileid="22" duration="200"/>
   <frame tileid="23" duration="200"/>
   <frame tileid="28" duration="200"/>
   <frame tileid="29" duration="200"/>
   <frame tileid="30" duration="200"/>
   <frame tileid="31" duration="200"/>
   <frame tileid="32" duration="200"/>
  </animation>
 </tile>
 <tile id="33">
  <animation>
   <frame tileid="33" duration="170"/>
   <frame tileid="34" duration="170"/>
   <frame tileid="35" duration="170"/>
   <frame tileid="36" duration="170"/>
   <frame tileid="37" duration="170"/>
   <frame tileid="38" duration="170"/>
   <frame tileid="39" duration="170"/>
   <frame tileid="40" duration="170"/>
  </animation>
 </tile>
 <tile id="41">
  <animation>
   <frame tileid="41" duration="300"/>
   <frame tileid="42" duration="300"/>
   <frame tileid="43" duration="300"/>
   <frame tileid="44" duration="300"/>
  </animation>
 </tile>
</tileset>
