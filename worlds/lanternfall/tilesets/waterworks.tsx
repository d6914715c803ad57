<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="waterworks" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="waterworks.png" width="256" height="128"/>
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="58" duration="120"/>
   <frame tileid="59" duration="120"/>
   <frame tileid="60" duration="120"/>
  </animation>
 </tile>
 <tile id="61">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="61" duration="320"/>
   <frame tileid="62" duration="320"/>
   <frame tileid="63" duration="320"/>
  </animation>
 </tile>
 <tile id="64">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="64" duration="320"/>
   <frame tileid="65" duration="320"/>
   <frame tileid="66" duration="320"/>
  </animation>
 </tile>
 <tile id="67">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="67" duration="320"/>
   <frame tileid="68" duration="320"/>
   <frame tileid="69" duration="320"/>
  </animation>
 </tile>
 <tile id="70">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="70" duration="320"/>
   <frame tileid="71" duration="320"/>
   <frame tileid="72" duration="320"/>
  </animation>
 </tile>
 <tile id="73">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="73" duration="320"/>
   <frame tileid="74" duration="320"/>
   <frame tileid="75" duration="320"/>
  </animation>
 </tile>
 <tile id="76">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="76" duration="320"/>
   <frame tileid="77" duration="320"/>
   <frame tileid="78" duration="320"/>
  </animation>
 </tile>
 <tile id="79">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="79" duration="320"/>
   <frame tileid="80" duration="320"/>
   <frame tileid="81" duration="320"/>
  </animation>
 </tile>
 <tile id="82">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="82" duration="320"/>
   <frame tileid="83" duration="320"/>
   <frame tileid="84" duration="320"/>
  </animation>
 </tile>
 <tile id="85">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="85" duration="320"/>
   <frame tileid="86" duration="320"/>
   <frame tileid="87" duration="320"/>
  </animation>
 </tile>
 <tile id="88">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="88" duration="320"/>
   <frame tileid="89" duration="320"/>
   <frame tileid="90" duration="320"/>
  </animation>
 </tile>
 <tile id="91">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="91" duration="320"/>
   <frame tileid="92" duration="320"/>
   <frame tileid="93" duration="320"/>
  </animation>
 </tile>
 <tile id="94">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="94" duration="320"/>
   <frame tileid="95" duration="320"/>
   <frame tileid="96" duration="320"/>
  </animation>
 </tile>
 <tile id="97">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="97" duration="320"/>
   <frame tileid="98" duration="320"/>
   <frame tileid="99" duration="320"/>
  </animation>
 </tile>
 <tile id="100">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="100" duration="320"/>
   <frame tileid="101" duration="320"/>
   <frame tileid="102" duration="320"/>
  </animation>
 </tile>
 <tile id="103">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="103" duration="320"/>
   <frame tileid="104" duration="320"/>
   <frame tileid="105" duration="320"/>
  </animation>
 </tile>
 <tile id="106">
  <animation>
   <frame tileid="106" duration="160"/>
   <frame tileid="107" duration="160"/>
   <frame tileid="108" duration="160"/>
  </animation>
 </tile>
 <tile id="113">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="top" type="mixed" tile="-1">
   <wangcolor name="top" color="#9797a9" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="channel" type="corner" tile="-1">
   <wangcolor name="channel" color="#2b7574" tile="-1" probability="1"/>
   <wangtile tileid="61" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="64" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="67" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="70" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="73" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="76" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="79" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="82" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="85" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="88" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="91" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="94" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="97" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="100" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="103" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
