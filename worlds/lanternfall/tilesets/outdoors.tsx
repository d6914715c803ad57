<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="outdoors" tilewidth="16" tileheight="16" tilecount="416" columns="16">
 <image source="outdoors.png" width="256" height="416"/>
 <tile id="42">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="42" duration="320"/>
   <frame tileid="43" duration="320"/>
   <frame tileid="44" duration="320"/>
  </animation>
 </tile>
 <tile id="45">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="45" duration="320"/>
   <frame tileid="46" duration="320"/>
   <frame tileid="47" duration="320"/>
  </animation>
 </tile>
 <tile id="48">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="48" duration="320"/>
   <frame tileid="49" duration="320"/>
   <frame tileid="50" duration="320"/>
  </animation>
 </tile>
 <tile id="51">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="51" duration="320"/>
   <frame tileid="52" duration="320"/>
   <frame tileid="53" duration="320"/>
  </animation>
 </tile>
 <tile id="54">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="54" duration="320"/>
   <frame tileid="55" duration="320"/>
   <frame tileid="56" duration="320"/>
  </animation>
 </tile>
 <tile id="57">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="57" duration="320"/>
   <frame tileid="58" duration="320"/>
   <frame tileid="59" duration="320"/>
  </animation>
 </tile>
 <tile id="60">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="60" duration="320"/>
   <frame tileid="61" duration="320"/>
   <frame tileid="62" duration="320"/>
  </animation>
 </tile>
 <tile id="63">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="63" duration="320"/>
   <frame tileid="64" duration="320"/>
   <frame tileid="65" duration="320"/>
  </animation>
 </tile>
 <tile id="66">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="66" duration="320"/>
   <frame tileid="67" duration="320"/>
   <frame tileid="68" duration="320"/>
  </animation>
 </tile>
 <tile id="69">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="69" duration="320"/>
   <frame tileid="70" duration="320"/>
   <frame tileid="71" duration="320"/>
  </animation>
 </tile>
 <tile id="72">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="72" duration="320"/>
   <frame tileid="73" duration="320"/>
   <frame tileid="74" duration="320"/>
  </animation>
 </tile>
 <tile id="75">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="75" duration="320"/>
   <frame tileid="76" duration="320"/>
   <frame tileid="77" duration="320"/>
  </animation>
 </tile>
 <tile id="78">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="78" duration="320"/>
   <frame tileid="79" duration="320"/>
   <frame tileid="80" duration="320"/>
  </animation>
 </tile>
 <tile id="81">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="81" duration="320"/>
   <frame tileid="82" duration="320"/>
   <frame tileid="83" duration="320"/>
  </animation>
 </tile>
 <tile id="84">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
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
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="106" duration="320"/>
   <frame tileid="107" duration="320"/>
   <frame tileid="108" duration="320"/>
  </animation>
 </tile>
 <tile id="109">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="109" duration="320"/>
   <frame tileid="110" duration="320"/>
   <frame tileid="111" duration="320"/>
  </animation>
 </tile>
 <tile id="112">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="112" duration="320"/>
   <frame tileid="113" duration="320"/>
   <frame tileid="114" duration="320"/>
  </animation>
 </tile>
 <tile id="115">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="115" duration="320"/>
   <frame tileid="116" duration="320"/>
   <frame tileid="117" duration="320"/>
  </animation>
 </tile>
 <tile id="118">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="118" duration="320"/>
   <frame tileid="119" duration="320"/>
   <frame tileid="120" duration="320"/>
  </animation>
 </tile>
 <tile id="121">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="121" duration="320"/>
   <frame tileid="122" duration="320"/>
   <frame tileid="123" duration="320"/>
  </animation>
 </tile>
 <tile id="124">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="124" duration="320"/>
   <frame tileid="125" duration="320"/>
   <frame tileid="126" duration="320"/>
  </animation>
 </tile>
 <tile id="127">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="128">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="128" duration="320"/>
   <frame tileid="129" duration="320"/>
   <frame tileid="130" duration="320"/>
  </animation>
 </tile>
 <tile id="131">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="131" duration="320"/>
   <frame tileid="132" duration="320"/>
   <frame tileid="133" duration="320"/>
  </animation>
 </tile>
 <tile id="134">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="135" duration="320"/>
   <frame tileid="136" duration="320"/>
   <frame tileid="137" duration="320"/>
  </animation>
 </tile>
 <tile id="138">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="138" duration="320"/>
   <frame tileid="139" duration="320"/>
   <frame tileid="140" duration="320"/>
  </animation>
 </tile>
 <tile id="141">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="141" duration="320"/>
   <frame tileid="142" duration="320"/>
   <frame tileid="143" duration="320"/>
  </animation>
 </tile>
 <tile id="144">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="159">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="212">
  <animation>
   <frame tileid="212" duration="600"/>
   <frame tileid="213" duration="600"/>
  </animation>
 </tile>
 <tile id="214">
  <animation>
   <frame tileid="214" duration="670"/>
   <frame tileid="215" duration="670"/>
  </animation>
 </tile>
 <tile id="216">
  <animation>
   <frame tileid="216" duration="740"/>
   <frame tileid="217" duration="740"/>
  </animation>
 </tile>
 <tile id="218">
  <animation>
   <frame tileid="218" duration="810"/>
   <frame tileid="219" duration="810"/>
  </animation>
 </tile>
 <tile id="220">
  <animation>
   <frame tileid="220" duration="700"/>
   <frame tileid="221" duration="700"/>
  </animation>
 </tile>
 <tile id="226">
  <animation>
   <frame tileid="226" duration="800"/>
   <frame tileid="227" duration="800"/>
  </animation>
 </tile>
 <tile id="230">
  <animation>
   <frame tileid="230" duration="900"/>
   <frame tileid="231" duration="900"/>
  </animation>
 </tile>
 <tile id="232">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="233">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="234">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="235">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="236">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="237">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="238">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="240">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="241">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="242">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="243">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="244">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="245">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="246">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="247">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="248">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="249">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="250">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="251">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="252">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="253">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="254">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="255">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="256">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="257">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="263">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="265">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="265" duration="140"/>
   <frame tileid="266" duration="140"/>
   <frame tileid="267" duration="140"/>
  </animation>
 </tile>
 <tile id="268">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="269">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="270">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="271">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="273">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="276">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="277">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="280">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="281">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="285">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="287">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="288">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="291">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="297">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="300">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="310">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="311">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="320" duration="110"/>
   <frame tileid="323" duration="110"/>
   <frame tileid="326" duration="110"/>
   <frame tileid="361" duration="110"/>
  </animation>
 </tile>
 <tile id="321">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="321" duration="110"/>
   <frame tileid="324" duration="110"/>
   <frame tileid="327" duration="110"/>
   <frame tileid="362" duration="110"/>
  </animation>
 </tile>
 <tile id="322">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="322" duration="110"/>
   <frame tileid="325" duration="110"/>
   <frame tileid="328" duration="110"/>
   <frame tileid="363" duration="110"/>
  </animation>
 </tile>
 <tile id="330">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="336" duration="110"/>
   <frame tileid="339" duration="110"/>
   <frame tileid="342" duration="110"/>
   <frame tileid="377" duration="110"/>
  </animation>
 </tile>
 <tile id="337">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="337" duration="110"/>
   <frame tileid="340" duration="110"/>
   <frame tileid="343" duration="110"/>
   <frame tileid="378" duration="110"/>
  </animation>
 </tile>
 <tile id="338">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="338" duration="110"/>
   <frame tileid="341" duration="110"/>
   <frame tileid="344" duration="110"/>
   <frame tileid="379" duration="110"/>
  </animation>
 </tile>
 <tile id="346">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="352" duration="110"/>
   <frame tileid="355" duration="110"/>
   <frame tileid="358" duration="110"/>
   <frame tileid="393" duration="110"/>
  </animation>
 </tile>
 <tile id="353">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="353" duration="110"/>
   <frame tileid="356" duration="110"/>
   <frame tileid="359" duration="110"/>
   <frame tileid="394" duration="110"/>
  </animation>
 </tile>
 <tile id="354">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="354" duration="110"/>
   <frame tileid="357" duration="110"/>
   <frame tileid="360" duration="110"/>
   <frame tileid="395" duration="110"/>
  </animation>
 </tile>
 <tile id="368">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="368" duration="110"/>
   <frame tileid="371" duration="110"/>
   <frame tileid="374" duration="110"/>
   <frame tileid="409" duration="110"/>
  </animation>
 </tile>
 <tile id="369">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="369" duration="110"/>
   <frame tileid="372" duration="110"/>
   <frame tileid="375" duration="110"/>
   <frame tileid="410" duration="110"/>
  </animation>
 </tile>
 <tile id="370">
  <properties>
   <property name="blocks_sight" type="bool" value="false"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="370" duration="110"/>
   <frame tileid="373" duration="110"/>
   <frame tileid="376" duration="110"/>
   <frame tileid="411" duration="110"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="path" type="corner" tile="-1">
   <wangcolor name="path" color="#dcb377" tile="-1" probability="1"/>
   <wangtile tileid="6" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="7" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="8" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="9" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="10" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="12" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="13" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="14" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="16" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="17" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="18" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="21" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="cobbles" type="corner" tile="-1">
   <wangcolor name="cobbles" color="#c4b8a5" tile="-1" probability="1"/>
   <wangtile tileid="24" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="26" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="27" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="28" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="30" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="31" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="32" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="34" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="35" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="36" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="38" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="39" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="water" type="corner" tile="-1">
   <wangcolor name="water" color="#3f93d1" tile="-1" probability="1"/>
   <wangtile tileid="42" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="48" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="51" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="54" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="60" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="63" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="66" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="69" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="72" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="75" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="78" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="81" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="84" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="85" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="91" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="bog" type="corner" tile="-1">
   <wangcolor name="bog" color="#2b7574" tile="-1" probability="1"/>
   <wangtile tileid="94" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="100" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="103" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="106" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="109" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="112" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="115" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="118" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="121" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="124" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="127" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="128" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="131" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="134" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="135" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="138" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="141" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="thicket" type="corner" tile="-1">
   <wangcolor name="thicket" color="#27503e" tile="-1" probability="1"/>
   <wangtile tileid="144" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="145" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="146" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="147" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="148" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="149" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="150" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="151" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="152" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="153" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="154" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="155" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="156" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="157" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="158" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="159" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="meadow" type="corner" tile="-1">
   <wangcolor name="meadow" color="#8cc85a" tile="-1" probability="1"/>
   <wangtile tileid="160" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="161" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="162" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="163" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="164" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="165" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="166" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="167" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="168" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="169" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="170" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="171" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="172" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="173" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="174" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="175" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="177" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="shade" type="corner" tile="-1">
   <wangcolor name="shade" color="#4f9446" tile="-1" probability="1"/>
   <wangtile tileid="178" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="179" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="180" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="181" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="182" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="183" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="184" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="185" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="186" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="187" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="188" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="189" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="190" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="191" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="192" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="193" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="194" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="195" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="soil" type="corner" tile="-1">
   <wangcolor name="soil" color="#9c663c" tile="-1" probability="1"/>
   <wangtile tileid="196" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="197" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="198" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="199" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="200" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="201" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="202" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="203" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="204" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="205" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="206" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="207" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="208" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="209" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="210" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="211" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="fence" type="edge" tile="-1">
   <wangcolor name="fence" color="#c48f55" tile="-1" probability="1"/>
   <wangtile tileid="242" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="243" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="244" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="245" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="246" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="247" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="248" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="249" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="250" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="251" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="252" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="253" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="254" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="255" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="256" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="257" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
